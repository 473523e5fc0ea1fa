// The status line: the game's own status, or what the page has to tell the player.

import { house, part, say, word } from "./dom.js";
import { link } from "./link.js";
import { speak } from "./speech.js";
import { hasKeypad, onState, redraw, state } from "./state.js";

/** @import {Verdict} from "./link.js" */

let warning = "";
/** How many more changes of scene the warning outlasts. */
let lives = 0;

/**
 * Shows words until the player's next press, or until the scene changes.
 * @param {string} words
 * @param {number} [outlasts] How many such changes they stay through.
 */
export function warn(words, outlasts = 0) {
  if (words !== warning) speak(words);
  warning = words;
  lives = outlasts;
  redraw();
}

/** @param {Verdict} verdict */
export function wordsFor({ fate, words }) {
  return fate === "taken" ? "" : words || word("unsent");
}

/** What the line says when the game has no status. */
function hint() {
  if (state.view === "lobby") return word("choose");
  if (state.view !== "playing") return "";
  if (state.mine.rows.length > 0) return word(state.rules.format);
  return word(`${state.rules.repeats ? "type-any" : "type"}-${state.rules.digits}`);
}

function home() {
  if (state.view === "door") return "line-at-door";
  if (state.question.words) return "line-by-answer";
  return hasKeypad(state) ? "line-by-keys" : "line-in-news";
}

/** @param {string} pending My guess that has no answer yet, or "". */
export function drawLine(pending) {
  const heldUp = pending !== "" && state.view === "playing" && link.health === "lost";
  const usual = link.health === "closed" ? "" : state.status || hint();
  const status = heldUp ? word("awaits", pending) : usual;
  const hasRoomForBoth = state.view === "ending" || state.view === "news";
  house("line", home());
  say(part("warning"), link.health === "closed" && hasKeypad(state) ? "" : warning);
  say(part("status"), warning && !hasRoomForBoth ? "" : status);
  part("status").classList.toggle("warning", state.alarm);
}

onState((before) => {
  const sameScene = before.view === state.view && before.board === state.board && before.maySend === state.maySend;
  const answered = before.mine.rows.length !== state.mine.rows.length
    || before.question.words !== state.question.words;
  const outranked = state.view === "lobby" && before.status !== state.status;
  if (sameScene && !answered && !outranked) return;
  if (lives > 0) lives--;
  else warning = "";
});
