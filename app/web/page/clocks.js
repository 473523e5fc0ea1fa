// The clocks, which run on here between the states.

import { list, make, part, say, set, word } from "./dom.js";
import { link } from "./link.js";
import { receivedAt, state } from "./state.js";

const URGENT_MS = 20000;
const TICK_MS = 200;

function build() {
  const label = make("p", "", make("bdi", ""), make("span", ""));
  const clock = make("div", "clock", label, make("b", ""));
  set(clock, "role", "timer");
  return clock;
}

/** @param {number} millis */
function face(millis) {
  const seconds = Math.ceil(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function drawClocks() {
  list(part("clocks"), state.clocks, build, (_, index) => index).forEach((element, index) => {
    const clock = state.clocks[index];
    const running = clock.running && (link.health !== "closed" || state.ifCutOff !== "");
    const left = Math.max(0, clock.left - (running ? performance.now() - receivedAt : 0));
    const [label, time] = element.children;
    const isMine = index === 0;
    say(label.children[0], isMine && clock.doing ? "" : clock.name || "");
    say(label.children[1], clock.doing || "");
    say(time, state.view === "countdown" ? `${Math.max(1, Math.ceil(left / 1000))}` : face(left));
    set(element, "aria-label", clock.name ? `${word("clock")}: ${clock.name}` : word("clock"));
    element.classList.toggle("running", running);
    element.classList.toggle("urgent", running && left < URGENT_MS);
  });
}

setInterval(drawClocks, TICK_MS);
