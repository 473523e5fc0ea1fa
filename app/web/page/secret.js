// My secret: picking it, masking it and peeking at it. Its draft is never stored.

import { house, part, say, set, word } from "./dom.js";
import { warn } from "./line.js";
import { play } from "./link.js";
import { DIGITS } from "./pad.js";
import { speak, spell } from "./speech.js";
import { hasKeypad, onState, redraw, state } from "./state.js";

/** A peek ends by itself, since players sit side by side. */
const PEEK_MS = 4000;

let draft = "";
/** Ready has been pressed, and the host has yet to say so. */
let sealing = false;
let sending = false;
let peeking = false;
let peekEnd = 0;

/** Reports whether the keypad types a secret now. */
export function mayPick() {
  return state.view === "picking" && !state.secret && !sealing;
}

export function secretDraft() {
  return draft;
}

/** @param {string} code */
export function setSecretDraft(code) {
  draft = code;
  speak(word("masked", `${code.length}`));
}

/** Returns the secret, or as much as is typed of it, as it may be seen. */
export function maskedSecret() {
  const code = state.secret || draft;
  return peeking ? code : "•".repeat(code.length);
}

async function deliver() {
  if (sending) return;
  const { board } = state;
  sending = true;
  const { fate, words } = await play({ act: "ready", board, code: draft });
  sending = false;
  if (board !== state.board || state.secret) return;
  if (fate === "refused") sealing = false;
  if (words && state.view === "picking") warn(words);
}

/** Sends the draft, and again at each state until the host has answered. */
export function seal() {
  sealing = true;
  peeking = false;
  void deliver();
}

/** @param {boolean} on */
function peek(on) {
  peeking = on;
  clearTimeout(peekEnd);
  if (on) peekEnd = setTimeout(() => peek(false), PEEK_MS);
  redraw();
}

function randomCode() {
  const pool = [...DIGITS];
  const draws = crypto.getRandomValues(new Uint32Array(state.rules.digits));
  return [...draws].map((draw) => {
    const index = draw % pool.length;
    return state.rules.repeats ? pool[index] : pool.splice(index, 1)[0];
  }).join("");
}

export function drawSecret() {
  const typing = state.view === "picking" && !state.secret;
  house("peek", typing ? "pick-tools" : "meta");
  part("pick-tools").hidden = !typing;
  part("peek").hidden = state.kind !== "duel" || !hasKeypad(state);
  say(part("peek-label"), word(typing ? "peek" : "my-secret"));
  say(part("secret"), hasKeypad(state) && state.secret ? maskedSecret() : "");
  const told = peeking && state.secret ? spell(state.secret) : word("peek");
  set(part("peek"), "aria-label", `${word("my-secret")}: ${told}`);
  set(part("peek"), "aria-pressed", `${peeking}`);
}

part("peek").addEventListener("click", () => peek(!peeking));
part("random").addEventListener("click", () => {
  if (!mayPick()) return;
  setSecretDraft(randomCode());
  warn("");
});
document.addEventListener("visibilitychange", () => peek(false));

onState((before) => {
  if (before.board !== state.board) peeking = false;
  if (before.board !== state.board || state.view !== "picking" || state.secret) {
    draft = "";
    sealing = false;
  }
  if (sealing) void deliver();
});
