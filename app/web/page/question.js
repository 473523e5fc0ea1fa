// The question on a lesson's slide, and its answer: one of some numbers, or some of the ten digits.

import { isDialogOpen } from "./dialog.js";
import { list, make, part, say, set, word } from "./dom.js";
import { warn, wordsFor } from "./line.js";
import { play } from "./link.js";
import { DIGITS } from "./pad.js";
import { onState, redraw, state } from "./state.js";

/** The number that is picked, or the digits that are marked, in the order of their marking. */
let chosen = "";

function sorted() {
  return state.question.picks ? chosen : [...chosen].sort().join("");
}

function isComplete() {
  return state.question.picks ? chosen !== "" : chosen.length === state.question.count;
}

/** @param {string} choice A number, or a digit. One digit too many takes the place of the first. */
async function choose(choice) {
  const { picks, count = 0, open = "" } = state.question;
  if (picks) chosen = choice;
  else if (chosen.includes(choice)) chosen = chosen.replace(choice, "");
  else if (open.includes(choice)) chosen = (chosen + choice).slice(-count);
  warn("");
  if (isComplete()) warn(wordsFor(await play({ act: "answer", board: state.board, code: sorted() })));
}

/** @param {string} choice */
function build(choice) {
  const button = make("button", "", choice);
  button.dataset.choice = choice;
  button.addEventListener("click", () => choose(choice));
  return button;
}

export function drawQuestion() {
  const { words = "", picks, open = "", out = "", sent = "" } = state.question;
  const choices = picks || DIGITS.map(String);
  part("question").hidden = words === "";
  say(part("asked"), words);
  set(part("answers"), "data-kind", picks ? "picks" : "digits");
  list(part("answers"), choices, build).forEach((button, index) => {
    const choice = choices[index];
    set(button, "aria-pressed", `${picks ? chosen === choice : chosen.includes(choice)}`);
    set(button, "data-note", !picks && out.includes(choice) ? "out" : "");
    set(button, "disabled", picks || open.includes(choice) ? "" : "disabled");
  });
  if (chosen !== "" && !isComplete()) say(part("answer"), word("mark-more"));
  else say(part("answer"), sent !== "" && sent === sorted() ? word("answered") : "");
}

document.addEventListener("keydown", (event) => {
  const { words, picks } = state.question;
  if (!words || picks || isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) choose(event.key);
});

onState((before) => {
  if (before.board === state.board) return;
  chosen = state.question.sent || "";
  redraw();
});
