// Both players' rows, my draft, and the secrets at the end.

import { icon, list, make, part, say, set, word } from "./dom.js";
import { currentPad, notePencil } from "./notes.js";
import { drafts, pendingGuess } from "./outbox.js";
import { digitNote, pencil } from "./pad.js";
import { maskedSecret, mayPick } from "./secret.js";
import { readOut, spell, totalsOf } from "./speech.js";
import { state } from "./state.js";

/** @import {Reveal, Row, Side} from "./types.js" */

/** @param {HTMLElement} element */
function silent(element) {
  set(element, "aria-hidden", "true");
  return element;
}

/**
 * @param {"bull" | "cow"} animal
 * @param {number} count
 */
function total(animal, count) {
  return make("span", count > 0 ? animal : "", icon(animal), `${count}`);
}

/**
 * @param {{row: Row, left: string, noted: boolean}} line If it is noted, its digits take pencil marks.
 */
function buildRow({ row, left, noted }) {
  const tiles = [...row.guess].map((digit, place) => {
    const tile = make(noted ? "button" : "span", "tile", digit);
    set(tile, "data-mark", row.marks ? row.marks[place] : "");
    if (noted) tile.addEventListener("click", () => notePencil(place, Number(digit)));
    return noted ? tile : silent(tile);
  });
  const totals = silent(make("span", "totals", total("bull", row.bulls), total("cow", row.cows)));
  const spoken = make("span", "unseen", noted ? totalsOf(row) : readOut(row));
  const cracked = row.bulls === row.guess.length;
  const item = make("li", "", make("div", cracked ? "row cracked" : "row", ...tiles, totals), spoken);
  if (left) item.append(make("p", "left", left));
  return item;
}

/**
 * @param {Element} parent
 * @param {Side} side
 * @param {boolean} noted
 */
function drawRows(parent, { rows, left = [] }, noted) {
  const { view } = state; // a row of another view has other marks
  return list(parent, rows.map((row, index) => ({ row, left: left[index] || "", noted, view })), buildRow);
}

/**
 * Draws a code that has no answer, in line with the rows. A space is an empty place.
 * @param {HTMLElement} row
 * @param {string} code
 * @param {string} label
 */
function drawCode(row, code, label) {
  row.hidden = code === "";
  set(row, "aria-label", label);
  return list(row, [...code], (digit) => make("span", "tile", digit.trim()));
}

/**
 * @param {Element} parent
 * @param {Reveal | undefined} reveal
 */
function drawReveal(parent, reveal) {
  list(parent, reveal ? [reveal] : [], ({ label, code = "", missing = "" }) => {
    const row = make("div", "row bare", ...[...code].map((digit) => make("span", "tile", digit)));
    set(row, "role", "img");
    set(row, "aria-label", spell(code));
    return make("div", "reveal", make("p", "", label), code ? row : make("p", "missing", missing));
  });
}

/** @param {HTMLElement[]} items */
function drawPencilMarks(items) {
  const pad = currentPad();
  const draft = drafts.get(state.board);
  items.forEach((item, index) => {
    const { guess, marks } = state.mine.rows[index];
    item.classList.toggle("repeated", guess === draft);
    item.querySelectorAll(".tile").forEach((tile, place) => {
      const digit = Number(guess[place]);
      const mark = pencil(pad, place, digit);
      const note = mark === "open" ? digitNote(pad, digit) : mark;
      const said = [guess[place], marks && word(marks[place]), note !== "open" && word(note)];
      set(tile, "data-note", note);
      set(tile, "aria-label", said.filter(Boolean).join(", "));
    });
  });
}

function drawCrossedOut() {
  const { out = "" } = state.question;
  for (const tile of part("rows").querySelectorAll(".tile")) {
    set(tile, "data-note", out.includes(tile.textContent || "") ? "out" : "");
  }
}

function drawDraft() {
  const picking = state.view === "picking";
  const code = picking ? maskedSecret() : drafts.get(state.board) || "";
  const label = picking ? word("masked", `${code.length}`) : word("typed", spell(code));
  const shown = picking || state.view === "playing" ? code.padEnd(state.rules.digits) : "";
  drawCode(part("draft"), shown, label).forEach((tile, place) => {
    tile.classList.toggle("next", place === code.length && (!picking || mayPick()));
  });
  part("draft").classList.toggle("bare", picking);
  part("draft").classList.toggle("sealed", picking && !mayPick());
}

export function drawBoards() {
  const { mine, theirs } = state;
  const playing = state.view === "playing";
  const items = drawRows(part("rows"), mine, playing);
  if (playing) drawPencilMarks(items);
  if (state.view === "lesson") drawCrossedOut();
  part("rows").classList.toggle("numbered", state.kind === "race" && state.review.length + state.hint.length > 0);
  drawRows(part("their-rows"), theirs, false);
  const pending = playing ? pendingGuess() : mine.pending || "";
  drawCode(part("pending"), pending, word("awaits", spell(pending)));
  drawCode(part("their-pending"), theirs.pending || "", word("awaits", spell(theirs.pending || "")));
  drawDraft();
  say(part("my-name"), mine.name || "");
  say(part("their-name"), theirs.name || "");
  drawReveal(part("my-reveal"), mine.reveal);
  drawReveal(part("their-reveal"), theirs.reveal);
}
