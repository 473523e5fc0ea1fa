// The types of view.go and game.go. Only the type checker reads this file.

/**
 * @typedef {"" | "door" | "news" | "lobby" | "picking" | "playing" | "ending" | "countdown" | "lesson"} View
 * It is "" until the first state.
 */
/** @typedef {{out?: string, words?: string, picks?: string[], open?: string, count?: number, sent?: string}} Asked */
/** @typedef {{digits: number, repeats: boolean, format: "totals" | "positions"}} Rules */
/** @typedef {{guess: string, bulls: number, cows: number, marks?: string}} Row */
/** @typedef {{name: string, hue: number}} Person */
/** @typedef {{name?: string, doing?: string, left: number, running: boolean}} Clock */
/** @typedef {{label: string, code?: string, missing?: string}} Reveal */
/** @typedef {{name?: string, rows: Row[], pending?: string, left?: string[], reveal?: Reveal}} Side */
/** @typedef {{name: string, place: number, points: number, mine?: boolean}} Standing */
/** @typedef {{label: string, act: string, target?: string, primary?: boolean}} Button */
/** @typedef {{group?: string, person: Person, detail?: string, terms?: string[], buttons?: Button[]}} Choice */
/** @typedef {{act: string, board?: string, name?: string, code?: string, row?: number, target?: string}} Move */

/**
 * @typedef {object} State A field that the server leaves out is empty here.
 * @property {string} version
 * @property {"race" | "duel"} kind
 * @property {View} view
 * @property {Rules} rules
 * @property {string[]} terms
 * @property {Person} me
 * @property {string[]} names
 * @property {boolean} asksFirst
 * @property {boolean} mayRename
 * @property {boolean} mayLeave
 * @property {boolean} event
 * @property {string} subtitle
 * @property {string} headline
 * @property {string} detail
 * @property {"" | "win" | "loss" | "void"} outcome
 * @property {string} trust
 * @property {string} status
 * @property {boolean} alarm
 * @property {string} board
 * @property {string} ifCutOff
 * @property {Clock[]} clocks
 * @property {Side} mine
 * @property {Side} theirs
 * @property {boolean} maySend
 * @property {string} notNow
 * @property {string} secret
 * @property {Standing[]} standings
 * @property {Choice[]} requests
 * @property {Choice[]} choices
 * @property {Button[]} buttons
 * @property {string[]} review
 * @property {string[]} hint
 * @property {Asked} question
 */

export {};
