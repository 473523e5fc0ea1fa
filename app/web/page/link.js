// The link to the host's computer: one long poll at a time, and the moves.

import { redraw, setState, state } from "./state.js";

/** @import {Move, State} from "./types.js" */
/** @typedef {{status: number, text: string}} Reply Its status is 0 if there was none. */
/**
 * @typedef {object} Verdict What came of a move.
 * @property {"taken" | "refused" | "unsent"} fate One that is unsent is worth another try.
 * @property {string} words Why, if the host has said.
 */

export const PASS = document.body.dataset.pass || "";

/** The host answers every poll within 2 s. */
const PATIENCE_MS = 4000;
/** A poll that ends sooner than this, with no change, was released for another tab's. */
const EARLY_MS = 1500;
const PAUSE_MS = 1000;
const OK = 200;
const UNCHANGED = 204;
/** These answer a page of an earlier opening. With the first, a game has a place for it, and a reload gets in. */
export const AWAITED = 205;
export const GONE = 410;
const REFUSALS = [400, 403, 409, 413];

/** @type {{health: "sound" | "lost" | "closed", since: number, words: string}} */
export let link = { health: "sound", since: 0, words: "" };

/**
 * How long the page has been awake and online since its last answer, and got none. That much of an outage is not
 * the player's doing.
 */
let unheard = 0;
/** Only the answer to the latest poll counts. */
let polls = 0;
/** How many times the state has changed. */
let changes = 0;
let nextPoll = 0;
/** @type {(() => void)[]} */
const awaitingPoll = [];

/** @param {string} path */
function addressOf(path) {
  const account = unheard ? `${path.includes("?") ? "&" : "?"}unheard=${Math.round(unheard)}` : "";
  return `/api/${PASS}/${path}${account}`;
}

/** Tells a duel that the page is being hidden or closed, so that its silence is the player's own doing. */
export function sleep() {
  const dueling = state.kind === "duel" && state.clocks.length > 0;
  if (dueling) navigator.sendBeacon(addressOf("move"), JSON.stringify({ act: "sleep" }));
}

/**
 * Adds the time since a poll was due, unless the page was offline or frozen in it.
 * @param {number} due
 */
function countUnheard(due) {
  const span = Date.now() - due;
  if (navigator.onLine && span > 0 && span < PATIENCE_MS + 2 * PAUSE_MS) unheard += span;
}

/**
 * @param {string} path
 * @param {Move} [move]
 * @returns {Promise<Reply>}
 */
export function ask(path, move) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = move ? { method: "POST", body: JSON.stringify(move) } : {};
  return fetch(addressOf(path), { ...request, credentials: "same-origin", signal: patience.signal })
    .then(async (response) => ({ status: response.status, text: (await response.text()).trim() }))
    .catch(() => ({ status: 0, text: "" }))
    .finally(() => clearTimeout(timer));
}

/**
 * @param {Reply} reply
 * @returns {State | null}
 */
function stateIn({ status, text }) {
  try {
    return status === OK ? JSON.parse(text) : null;
  } catch {
    return null; // a Wi-Fi's login page has answered
  }
}

/**
 * Pauses for about a second, so that a class does not come back all at once.
 * @param {string} after
 */
function pollSoon(after) {
  const due = Date.now();
  nextPoll = setTimeout(() => poll(after, due), PAUSE_MS * (0.7 + 0.6 * Math.random()));
}

/** @param {State} next */
function take(next) {
  unheard = 0;
  link = { health: "sound", since: 0, words: "" };
  if (next.version !== state.version) changes++;
  setState(next);
}

/** @param {Reply} reply */
function fail({ status, text }) {
  const words = REFUSALS.includes(status) ? text : "";
  link = { health: [AWAITED, GONE].includes(status) ? "closed" : "lost", since: link.since || Date.now(), words };
  redraw();
}

/**
 * Begins a poll, in the place of any other. A hidden page makes none, which tells the host that it is away.
 * @param {string} after The version that the page has, or "" for an answer at once.
 * @param {number} [due] When the pause before it began.
 */
export function poll(after, due = Date.now()) {
  const number = ++polls;
  const began = performance.now();
  clearTimeout(nextPoll);
  if (document.hidden || link.health === "closed") return;
  void ask(`state?after=${after}`).then((reply) => {
    if (number !== polls) return;
    const next = reply.status === UNCHANGED ? state : stateIn(reply);
    if (!next) {
      countUnheard(due);
      pollSoon("");
      fail(reply);
      return;
    }
    const released = next.version === after && performance.now() - began < EARLY_MS;
    if (released) pollSoon(next.version);
    else poll(next.version);
    for (const resume of awaitingPoll.splice(0)) resume();
    take(next);
  });
}

/** @returns {Promise<void>} */
function refresh() {
  poll("");
  return new Promise((resume) => awaitingPoll.push(resume));
}

/**
 * Sends a move once. By the time that it is reported taken or refused, the state is at least as new as that.
 * @param {Move} move
 * @returns {Promise<Verdict>}
 */
export async function play(move) {
  const changesBefore = changes;
  const reply = await ask("move", move);
  const next = stateIn(reply);
  if (REFUSALS.includes(reply.status)) {
    await refresh();
    return { fate: "refused", words: reply.text };
  }
  if (!next) return { fate: "unsent", words: reply.status === OK ? "" : reply.text };
  if (next.version !== state.version) {
    // Versions have no order. If another state has come meanwhile, only the host can tell which is the later.
    if (changes === changesBefore) {
      poll(next.version);
      take(next);
    } else {
      await refresh();
    }
  }
  return { fate: "taken", words: "" };
}
