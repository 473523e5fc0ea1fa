// Typing, on the keypad or on a keyboard, and the checks before a guess or a secret is sent.

import { isDialogOpen } from "./dialog.js";
import { part, say, set, word } from "./dom.js";
import { warn } from "./line.js";
import { link } from "./link.js";
import { currentPad, noteDigit } from "./notes.js";
import { drafts, pendingGuess, sendGuess } from "./outbox.js";
import { DIGITS } from "./pad.js";
import { mayPick, seal, secretDraft, setSecretDraft } from "./secret.js";
import { speak, spell } from "./speech.js";
import { hasKeypad, state } from "./state.js";
import { guard, isGuarded } from "./taps.js";

/** An Enter with nothing typed, this soon after one that sent, is the second half of a double tap. */
const ECHO_MS = 1500;

let sentAt = -Infinity;
/** The repeated guess that the player has been warned of, and may now send. */
let warnedOf = "";

/** @param {string | number} name */
function key(name) {
  return /** @type {HTMLElement} */ (document.querySelector(`[data-key="${name}"]`));
}

function draft() {
  return state.view === "picking" ? secretDraft() : drafts.get(state.board) || "";
}

/** @param {string} code */
function setDraft(code) {
  warnedOf = "";
  if (state.view === "picking") {
    setSecretDraft(code);
  } else {
    drafts.put(state.board, code);
    speak(word("typed", spell(code)));
  }
  warn("");
}

/**
 * Returns why a code cannot be sent now, or "".
 * @param {string} code
 */
function obstacle(code) {
  const { digits, repeats } = state.rules;
  if (!state.maySend) return state.notNow || word("pending");
  if (pendingGuess()) return word("pending");
  if (code.length < digits) return word(`length-${digits}`);
  return !repeats && new Set(code).size < digits ? word("repeat") : "";
}

function submit() {
  const code = draft();
  const isEcho = code === "" && (performance.now() - sentAt < ECHO_MS || pendingGuess() !== "");
  if (isEcho || isGuarded(key("Enter"))) return;
  if (obstacle(code)) {
    warn(obstacle(code));
    return;
  }
  if (warnedOf !== code && state.mine.rows.some((row) => row.guess === code)) {
    warnedOf = code;
    guard(key("Enter")); // a double tap must not pass the warning
    warn(word("repeated"));
    return;
  }
  sentAt = performance.now();
  warnedOf = "";
  if (state.view === "picking") {
    seal();
  } else {
    drafts.drop(state.board);
    sendGuess(code);
  }
  warn("");
}

function takesKeys() {
  return link.health !== "closed" && (state.view === "playing" || mayPick());
}

/** @param {string} name A digit, "Backspace", "Escape" or "Enter". */
function press(name) {
  if (!takesKeys()) return;
  if (name === "Enter") submit();
  else if (name === "Escape") setDraft("");
  else if (name === "Backspace") setDraft(draft().slice(0, -1));
  else setDraft((draft() + name).slice(0, state.rules.digits));
}

/**
 * Returns the best mark that my own guesses have earned for a digit, or "".
 * @param {number} digit
 */
function bestMark(digit) {
  const earned = (/** @type {string} */ mark) => state.mine.rows.some(({ guess, marks }) =>
    [...marks || ""].some((each, place) => each === mark && guess[place] === `${digit}`));
  return ["E", "P", "A"].find(earned) || "";
}

export function drawKeypad() {
  const pad = currentPad();
  for (const digit of DIGITS) {
    const mark = bestMark(digit);
    set(key(digit), "data-mark", mark);
    set(key(digit), "data-note", pad.digits[digit] === "out" ? "out" : "");
    set(key(digit), "aria-label", mark && `${digit}: ${word(mark)}`);
  }
  say(key("Enter"), word(state.view === "picking" ? "ready" : "guess"));
  key("Enter").classList.toggle("primary", state.maySend && !pendingGuess());
  part("keypad").classList.toggle("faded", !takesKeys());
}

/** Whether the focus is where the Tab key has put it. Only then does Enter press the button that has it. */
let tabbed = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Tab") tabbed = true;
  if (event.ctrlKey || event.metaKey || event.altKey || !hasKeypad(state) || isDialogOpen()) return;
  // On some layouts the top row types its digits only with Shift.
  const [, topRow] = event.code.match(/^Digit(\d)$/) || [];
  const digit = /^\d$/.test(event.key) ? event.key : topRow;
  const pressesButton = tabbed && document.activeElement instanceof HTMLButtonElement;
  if (digit && event.shiftKey && digit !== event.key) {
    if (state.view === "playing") noteDigit(Number(digit));
  } else if (digit || event.key === "Backspace" || event.key === "Escape") {
    tabbed = false;
    press(digit || event.key);
  } else if (event.key === "Enter" && !pressesButton) {
    if (!event.repeat) press("Enter");
  } else {
    return;
  }
  event.preventDefault();
}

for (const button of part("keypad").querySelectorAll("button")) {
  button.addEventListener("click", () => press(button.dataset.key || ""));
}
document.addEventListener("keydown", onKey);
document.addEventListener("mousedown", () => (tabbed = false));
