// The meaning of the notes, as in the Go package notepad. Nothing here changes the pad that it is given.

/** @typedef {"open" | "out" | "in"} DigitNote */
/** @typedef {"open" | "maybe" | "not" | "here"} CellNote */
/** @typedef {"open" | "out" | "cow" | "bull"} Pencil A mark on a digit of a guess. */
/** @typedef {{digits: DigitNote[], cells: CellNote[][]}} Pad Its cells are by place, and then by digit. */

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {Record<DigitNote, DigitNote>} */
const NEXT_DIGIT_NOTE = { open: "out", out: "in", in: "open" };
/** @type {Record<CellNote, CellNote>} */
const NEXT_CELL_NOTE = { open: "maybe", maybe: "not", not: "open", here: "open" };
/** @type {Record<Pencil, Pencil>} */
const NEXT_PENCIL = { open: "out", out: "cow", cow: "bull", bull: "open" };

/**
 * @param {number} places
 * @returns {Pad}
 */
export function emptyPad(places) {
  const blank = () => DIGITS.map(() => /** @type {const} */ ("open"));
  return { digits: blank(), cells: Array.from({ length: places }, blank) };
}

/**
 * @param {Pad} pad
 * @returns {Pad}
 */
function copy(pad) {
  return { digits: [...pad.digits], cells: pad.cells.map((row) => [...row]) };
}

/**
 * @param {Pad} pad
 * @param {number} digit
 * @param {CellNote} note
 */
function anyCell(pad, digit, note) {
  return pad.cells.some((row) => row[digit] === note);
}

/**
 * A digit that is noted as here, in any place, is in.
 * @param {Pad} pad
 * @param {number} digit
 * @returns {DigitNote}
 */
export function digitNote(pad, digit) {
  return pad.digits[digit] === "open" && anyCell(pad, digit, "here") ? "in" : pad.digits[digit];
}

/**
 * @param {Pad} pad
 * @param {number} place
 * @param {number} digit
 * @returns {Pencil}
 */
export function pencil(pad, place, digit) {
  const note = digitNote(pad, digit);
  const cell = pad.cells[place][digit];
  if (note === "out") return "out";
  if (cell === "here") return "bull";
  return note === "in" && cell === "not" ? "cow" : "open";
}

/**
 * Gives a digit its next note. One that is cleared is no longer here anywhere.
 * @param {Pad} pad
 * @param {number} digit
 */
export function pressDigit(pad, digit) {
  const next = copy(pad);
  next.digits[digit] = NEXT_DIGIT_NOTE[digitNote(pad, digit)];
  for (const row of next.cells) {
    if (next.digits[digit] === "open" && row[digit] === "here") row[digit] = "open";
  }
  return next;
}

/**
 * @param {Pad} pad
 * @param {number} place
 * @param {number} digit
 */
export function pressCell(pad, place, digit) {
  const next = copy(pad);
  next.cells[place][digit] = NEXT_CELL_NOTE[pad.cells[place][digit]];
  return next;
}

/**
 * Gives a digit of a guess its next pencil mark. A digit that is in skips being struck out.
 * @param {Pad} pad
 * @param {Pad} first The pad before this run of presses. The mark is made on it, so that the marks which are only
 *   passed on the way erase no other note.
 * @param {number} place
 * @param {number} digit
 */
export function pressPencil(pad, first, place, digit) {
  let mark = NEXT_PENCIL[pencil(pad, place, digit)];
  if (mark === "out" && digitNote(pad, digit) === "in") mark = "cow";
  if (pencil(first, place, digit) === mark) return first;
  const next = copy(first);
  if (mark === "out") {
    next.digits[digit] = "out";
  } else if (mark === "open") {
    next.cells[place][digit] = "open";
    const cowElsewhere = next.digits[digit] !== "out" && anyCell(next, digit, "not");
    if (!cowElsewhere) next.digits[digit] = "open";
  } else {
    next.digits[digit] = "in";
    next.cells[place][digit] = mark === "cow" ? "not" : "here";
  }
  return next;
}
