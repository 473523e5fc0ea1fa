// A guess on its way. It is kept until the host has taken or refused it, and is sent again at each state.
// It names its row, so sending it twice does no harm.

import { word } from "./dom.js";
import { warn } from "./line.js";
import { play } from "./link.js";
import { onState, redraw, state } from "./state.js";
import { Shelf } from "./storage.js";

/** @typedef {{row: number, code: string}} Guess */

/** The word that a guess came too late stays through a round's result and into the next round. */
const LATE_SCENES = 1;

/** @type {Shelf<string>} */
export const drafts = new Shelf("drafts");
/** @type {Shelf<Guess>} */
const guesses = new Shelf("guesses");
/**
 * The boards whose guess is being sent.
 * @type {Set<string>}
 */
const sending = new Set();

/** @param {Guess} guess */
function isOnBoard({ row, code }) {
  const { rows, pending } = state.mine;
  return row <= rows.length ? rows[row - 1].guess === code : pending === code;
}

/** Returns my guess that has no answer yet, here or at the host, or "". */
export function pendingGuess() {
  const guess = guesses.get(state.board);
  return state.mine.pending || (guess && !isOnBoard(guess) ? guess.code : "");
}

/**
 * @param {string} board
 * @param {string} code
 * @param {string} why
 */
function giveBack(board, code, why) {
  if (board !== state.board || state.view !== "playing") {
    warn(word("too-late", code), LATE_SCENES);
    return;
  }
  if (!drafts.get(board)) drafts.put(board, code);
  warn(why.includes(code) ? why : `${code}: ${why}`);
}

/**
 * @param {string} board
 * @param {Guess} guess
 */
async function deliver(board, guess) {
  if (sending.has(board)) return;
  sending.add(board);
  const { fate, words } = await play({ act: "guess", board, ...guess });
  sending.delete(board);
  if (fate === "unsent") {
    if (words) warn(words);
    return;
  }
  const kept = guesses.get(board);
  if (kept && kept.row === guess.row && kept.code === guess.code) guesses.drop(board);
  const counted = fate === "taken" || board === state.board && isOnBoard(guess);
  if (!counted) giveBack(board, guess.code, words);
  deliverNext(board);
  redraw();
}

/**
 * Sends the guess that was made while the one before was still on its way.
 * @param {string} board
 */
function deliverNext(board) {
  const next = guesses.get(board);
  if (next) void deliver(board, next);
}

/** @param {string} code */
export function sendGuess(code) {
  guesses.put(state.board, { row: state.mine.rows.length + 1, code });
  deliverNext(state.board);
}

onState(() => {
  for (const { board, value } of guesses.entries()) {
    if (board === state.board && isOnBoard(value)) guesses.drop(board);
    else void deliver(board, value);
  }
});
