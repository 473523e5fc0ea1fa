// What a screen reader is told: each answer, change of turn and ending, once.

import { make, part, word } from "./dom.js";
import { hasKeypad, onState, state } from "./state.js";

/** @import {Row, Side, State} from "./types.js" */

const LINES_KEPT = 4;

/** @param {string} words */
export function speak(words) {
  const log = part("spoken");
  if (words) log.append(make("p", "", words));
  if (log.children.length > LINES_KEPT) log.children[0].remove();
}

/**
 * Keeps a code from being read as one number.
 * @param {string} code
 */
export function spell(code) {
  return [...code].join(" ");
}

/** @param {Row} row */
export function totalsOf({ bulls, cows }) {
  return word(`${bulls}b${cows}c`);
}

/** @param {Row} row */
export function readOut(row) {
  const { guess, marks } = row;
  if (marks) return [...guess].map((digit, place) => `${digit} ${word(marks[place])}`).join(", ");
  return `${spell(guess)}: ${totalsOf(row)}`;
}

/**
 * @param {Side} now
 * @param {Side} before
 */
function answers(now, before) {
  return now.rows.slice(before.rows.length).map((row) => (now.name ? `${now.name}: ` : "") + readOut(row));
}

/** @param {State} before */
function newsSince(before) {
  const news = [];
  const sameBoard = before.board === state.board;
  const sameView = sameBoard && before.view === state.view;
  if (sameBoard) news.push(...answers(state.mine, before.mine), ...answers(state.theirs, before.theirs));
  if (!sameView || before.headline !== state.headline) news.push(state.headline, state.detail, state.subtitle);
  else if (state.kind === "duel" && before.subtitle !== state.subtitle) news.push(state.subtitle);
  if (before.question.words !== state.question.words) news.push(state.question.words || "", ...state.review);
  // An alarm counts the seconds of grace, which must not be read out one by one.
  const counting = hasKeypad(state) && before.alarm && state.alarm;
  if (!sameView || before.status !== state.status && !counting) news.push(state.status);
  for (const { person, detail, terms } of state.requests) {
    const known = before.requests.some((old) => old.person.name === person.name && old.person.hue === person.hue);
    if (!known) news.push([person.name, detail, ...terms || []].join(", "));
  }
  return news;
}

onState((before) => speak(newsSince(before).filter(Boolean).join("\n")));
