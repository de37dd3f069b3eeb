"""Put a question to somebody at a terminal."""

import sys
from string import ascii_lowercase

from teamsorter_xl.reading.questions import THEN, Question


def can_ask() -> bool:
    """Return whether somebody is at a terminal to see a question and type an answer."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: Question) -> str | None:
    """Print a question with lettered choices, and prompt until it is validly answered.

    Return the chosen answer (not its letter), any other text that the question allows, or None if
    the input ends. Enter takes the first choice only if the question has a default.
    """
    # letters, as a number may be a rating
    choices = dict(zip(ascii_lowercase, question.choices, strict=False))
    words = {str(number): word for number, word in enumerate(question.to_order, start=1)}
    lines = [
        f"\n{question.place}: {question.text}" if question.place else f"\n{question.text}",
        *(f"  {number}. {word}" for number, word in words.items()),
        *["Or choose:"] * bool(words),
        *(f"  {letter}. {question.choices[answer]}" for letter, answer in choices.items()),
    ]
    print("\n".join(lines), file=sys.stderr)
    other = "the numbers in order with spaces between" if words else question.or_else
    prompt = f"Type a letter{f', or {other}' if other else ''}{' [a]' * question.has_default}: "
    while True:
        print(prompt, end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return None
        typed = line.strip() or "a" * question.has_default
        numbers = typed.replace(",", " ").split()
        if words and sorted(numbers) == sorted(words):
            return THEN.join(words[number] for number in numbers)
        if typed.lower() in choices or (typed and question.or_else):
            return choices.get(typed.lower(), typed)
