// The shapes of what Python says, as `web/page/` describes them. There is no code here.

/**
 * @typedef {object} Start
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} job the first of its season
 * @property {string} group_name
 */

/**
 * @typedef {object} Catalogue
 * @property {Start[]} starts
 * @property {string[]} uses the ways in which a column can be read
 * @property {number} most_bytes
 * @property {string} too_large
 * @property {string} version Team Sorter's
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string} default
 * @property {string[]} choices
 * @property {Record<string, string>} labels plain words for some of the choices
 * @property {"date" | "dates" | "count" | "text"} kind
 * @property {"numeric" | "decimal" | ""} keyboard
 * @property {boolean} takes_names in place of a number
 * @property {boolean} is_by_division whether each division can have its own
 * @property {number | null} least
 * @property {"first" | "more" | "share"} place
 * @property {string} section
 * @property {boolean} is_remembered if not, it is sent with the next run and then dropped
 */

/** @typedef {Record<string, string | number | boolean>} Fields */

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {string} title
 * @property {string} noun
 * @property {string} purpose
 * @property {string} button
 * @property {{button: string, flags: Fields} | null} update the run that keeps the result
 * @property {Fields} afresh the flags that a new draw needs, if the job would keep its result
 * @property {boolean} makes_teams
 * @property {boolean} is_drawn
 * @property {boolean} takes_ticks
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Layout
 * @property {string} name the season's
 * @property {string} start
 * @property {boolean} chooses_who_is_here
 * @property {string} list_title
 * @property {Job[]} jobs
 * @property {string[]} tabs the names of the jobs that have one
 * @property {boolean} has_a_past
 */

/** @typedef {{name: string, is_here: boolean, is_a_guest: boolean, rating: string}} Tick */
/** @typedef {{ticks: Tick[], past_guests: string[], is_changed: boolean, waits_for: string}} Attendance */

/**
 * @typedef {object} Reading
 * @property {Attendance} attendance
 * @property {Record<string, string>} settings
 * @property {Record<string, Record<string, string>>} settings_by_division
 * @property {string[]} divisions
 * @property {boolean} has_ratings
 * @property {import("./messages/types.js").Column[]} columns
 * @property {import("./messages/types.js").Question[]} questions
 * @property {import("./messages/types.js").Message[]} problems
 * @property {import("./messages/types.js").Message[]} warnings
 * @property {import("./messages/types.js").Message[]} notes
 */

/**
 * @typedef {object} Tab
 * @property {Layout} layout
 * @property {Reading} reading
 * @property {import("./results/types.js").Result | null} result
 * @property {{can_undo?: boolean, can_redo?: boolean}} steps
 * @property {import("./roster/types.js").Roster} [roster]
 * @property {import("./results/types.js").Past} [past]
 */

/** @typedef {{name: string, data: string, stands_alone: boolean}} SavedWorkbook */
/** @typedef {Tab & {said?: string[], refused?: string[], workbook?: SavedWorkbook}} Reply */

/**
 * @typedef {object} Order
 * @property {string} task
 * @property {string} job
 * @property {Record<string, string>} fields
 * @property {Record<string, File>} files
 * @property {string} ticket a name to follow it by, or ""
 */

/**
 * The share of an order's work that is done. It is null while the order waits for its turn, and
 * undefined if no such order is under way.
 * @typedef {number | null | undefined} Progress
 */

/**
 * @typedef {object} Backend
 * @property {() => string} whereWorkIsKept
 * @property {() => Promise<Response>} catalogue
 * @property {(order: Order, signal?: AbortSignal) => Promise<Response>} carryOut
 * @property {(ticket: string) => Promise<Progress>} progress
 * @property {(ticket: string) => Promise<Progress>} stop ends a search, keeping its best so far
 */

export {};
