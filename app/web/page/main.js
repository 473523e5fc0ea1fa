// The page for races and duels. The host's program sends the whole state, in words, and this draws it.
// All that is kept here is the player's hand: the draft, the notes, and a guess on its way.

import { drawBoards } from "./boards.js";
import { drawClocks } from "./clocks.js";
import { part } from "./dom.js";
import { drawDoor } from "./door.js";
import { fitRows } from "./fit.js";
import { drawKeypad } from "./keypad.js";
import { drawLine } from "./line.js";
import { poll, sleep } from "./link.js";
import { drawLobby } from "./lobby.js";
import { drawMenu } from "./menu.js";
import { drawNews } from "./news.js";
import { drawNotes } from "./notes.js";
import { drawOutage } from "./outage.js";
import { pendingGuess } from "./outbox.js";
import { drawQuestion } from "./question.js";
import { drawSecret } from "./secret.js";
import { hasKeypad, onRedraw, redraw, state } from "./state.js";
import { steadily } from "./taps.js";

function draw() {
  document.body.dataset.view = state.view;
  document.body.dataset.kind = state.kind;
  document.body.dataset.format = state.rules.format;
  document.body.dataset.digits = `${state.rules.digits}`;
  document.body.classList.toggle("keys", hasKeypad(state));
  drawOutage();
  drawMenu();
  drawClocks();
  drawDoor();
  drawNews();
  drawQuestion();
  drawLobby();
  drawLine(pendingGuess());
  drawSecret();
  drawNotes();
  drawKeypad();
  drawBoards();
  fitRows();
}

onRedraw(() => steadily(draw));
for (const type of ["resize", "storage"]) window.addEventListener(type, redraw);
for (const type of ["online", "offline", "pageshow"]) window.addEventListener(type, () => poll(""));
document.addEventListener("visibilitychange", () => {
  poll("");
  if (document.hidden) sleep();
});
window.addEventListener("pagehide", sleep);
// Without a listener for touches, iOS shows no key as pressed.
document.addEventListener("touchstart", () => {}, { passive: true });

poll("");
// A browser that has not come this far is left with the notice that the page cannot run.
part("unfit").remove();
