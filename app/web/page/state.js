// The state that the page shows, and the call that draws it.

/** @import {State} from "./types.js" */

/** @type {State} */
const EMPTY = {
  version: "", kind: "race", view: "", rules: { digits: 4, repeats: false, format: "totals" }, terms: [],
  me: { name: "", hue: 0 }, names: [], asksFirst: false, mayRename: false, mayLeave: false, event: false,
  subtitle: "", headline: "", detail: "", outcome: "", trust: "", status: "", alarm: false,
  ifCutOff: "",
  board: "", clocks: [], mine: { rows: [] }, theirs: { rows: [] }, maySend: false, notNow: "", secret: "",
  standings: [], requests: [], choices: [], buttons: [], review: [], hint: [], question: {},
};

export let state = EMPTY;
/** When the state came, by performance.now. Its clocks run from then. */
export let receivedAt = 0;

/** @type {((before: State) => void)[]} */
const followers = [];
/** @type {(() => void)[]} */
const painters = [];

/**
 * Has a function called at every state that comes, changed or not, before it is drawn.
 * @param {(before: State) => void} follow
 */
export function onState(follow) {
  followers.push(follow);
}

/** @param {() => void} paint */
export function onRedraw(paint) {
  painters.push(paint);
}

/** Draws the page again. Drawing leaves alone whatever has not changed. */
export function redraw() {
  for (const paint of painters) paint();
}

/** @param {Partial<State>} sent */
export function setState(sent) {
  const before = state;
  state = { ...EMPTY, ...sent };
  receivedAt = performance.now();
  for (const follow of followers) follow(before);
  redraw();
}

/** @param {State} s */
export function hasKeypad(s) {
  return s.view === "picking" || s.view === "playing";
}
