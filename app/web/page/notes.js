// The notes of the board: the strip of digits, and the notepad that opens under it.

import { list, make, part, say, set, word } from "./dom.js";
import { DIGITS, digitNote, emptyPad, pressCell, pressDigit, pressPencil } from "./pad.js";
import { onState, redraw, state } from "./state.js";
import { Shelf } from "./storage.js";

/** @import {Pad} from "./pad.js" */

const SIGNS = { open: "", maybe: "?", not: "×", here: "" };

/** @type {Shelf<Pad>} */
const pads = new Shelf("notes");
let opened = false;
/** The run of presses on one digit of a guess: where it is, the pad before it, and the pad after it. */
let run = { at: "", first: emptyPad(0), last: "" };

export function currentPad() {
  return pads.get(state.board) || emptyPad(state.rules.digits);
}

/** @param {Pad} pad */
function keep(pad) {
  pads.put(state.board, pad);
  redraw();
}

/** @param {number} digit */
export function noteDigit(digit) {
  keep(pressDigit(currentPad(), digit));
}

/**
 * @param {number} place
 * @param {number} digit
 */
export function notePencil(place, digit) {
  const pad = currentPad();
  const at = `${state.board} ${place} ${digit}`;
  const first = run.at === at && run.last === JSON.stringify(pad) ? run.first : pad;
  const next = pressPencil(pad, first, place, digit);
  run = { at, first, last: JSON.stringify(next) };
  keep(next);
}

/** @param {number} digit */
function buildDigit(digit) {
  const button = make("button", "", `${digit}`);
  button.dataset.digit = `${digit}`;
  button.addEventListener("click", () => noteDigit(digit));
  return button;
}

/** @param {number} place */
function buildPlace(place) {
  const cells = DIGITS.map((digit) => {
    const cell = make("button", "");
    cell.addEventListener("click", () => keep(pressCell(currentPad(), place, digit)));
    return cell;
  });
  const label = make("span", "", word("places").split(" ")[place]);
  set(label, "aria-hidden", "true");
  return make("div", "", label, ...cells);
}

export function drawNotes() {
  const pad = currentPad();
  list(part("strip"), DIGITS, buildDigit).forEach((button, digit) => {
    set(button, "data-note", digitNote(pad, digit));
    set(button, "aria-label", `${digit}: ${word(digitNote(pad, digit))}`);
  });
  list(part("notepad"), [...pad.cells.keys()], buildPlace).forEach((row, place) => {
    row.querySelectorAll("button").forEach((cell, digit) => {
      const note = pad.cells[place][digit];
      say(cell, SIGNS[note] || `${digit}`);
      set(cell, "data-cell", note);
      set(cell, "aria-label", `${digit}, ${word(`place-${place}`)}: ${word(note)}`);
      cell.classList.toggle("faded", pad.digits[digit] === "out");
    });
  });
  part("notepad").hidden = !opened;
  set(part("notepad-open"), "aria-expanded", `${opened}`);
  document.body.classList.toggle("noting", opened);
}

part("notepad-open").addEventListener("click", () => {
  opened = !opened;
  redraw();
});
onState((before) => {
  if (before.board !== state.board || state.view !== "playing") opened = false;
});
