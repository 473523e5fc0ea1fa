// What the browser keeps. All its tabs share it, so nothing is cached: each change begins with a read.

const PREFIX = "bullpen/";
/** A race's round and a duel may be under way at once, and a tab may lag a board behind. */
const BOARDS_KEPT = 4;

/**
 * What the browser has refused to keep lasts as long as the page.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) || localStorage.getItem(PREFIX + name) || "null") || otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/**
 * A Shelf keeps one value for each of the last few boards.
 * @template T
 */
export class Shelf {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {{board: string, value: T}[]} The oldest is first. */
  entries() {
    return recall(this.name, []);
  }

  /** @param {string} board */
  get(board) {
    const entry = this.entries().find((each) => each.board === board);
    return entry && entry.value;
  }

  /**
   * @param {string} board
   * @param {T} value
   */
  put(board, value) {
    const others = this.entries().filter((each) => each.board !== board);
    remember(this.name, [...others, { board, value }].slice(-BOARDS_KEPT));
  }

  /** @param {string} board */
  drop(board) {
    remember(this.name, this.entries().filter((each) => each.board !== board));
  }
}
