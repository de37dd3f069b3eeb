// Why a request was not carried out.

/** @import {Message, Question} from "../messages/types.js" */

export class Refusal extends Error {
  /**
   * @param {{problems?: (Message | string)[], questions?: Question[]}} doubts
   * @param {boolean} isFinal whether the input was at fault, so that trying again is no use
   */
  constructor({ problems = [], questions = [] }, isFinal = false) {
    super();
    this.isFinal = isFinal;
    /** @type {Message[]} */
    this.problems = problems.map((problem) =>
      typeof problem === "string"
        ? { text: problem, without_ratings: problem, about: [], fixes: [], is_a_prompt: false }
        : problem,
    );
    this.questions = questions;
  }

  /** Returns what was thrown as a refusal, though it is a fault of the page's. @param {unknown} error */
  static of(error) {
    if (error instanceof Refusal) return error;
    return new Refusal({ problems: [`Please report this: ${error}`] });
  }

  get openQuestions() {
    return this.questions.filter((question) => question.stops && !question.answer);
  }

  /** @returns {string[]} */
  get lines() {
    return [...this.problems, ...this.openQuestions].map((message) => message.text);
  }
}
