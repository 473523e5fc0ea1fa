// The banner that tells of a lost link, or of an address that is closed.

import { part, say, set, word } from "./dom.js";
import { ask, AWAITED, GONE, link } from "./link.js";
import { redraw, state } from "./state.js";
import { guard } from "./taps.js";

const LONG_LOST_MS = 120000;
const REOPENED_MS = 3000;

let triedAgain = false;

/** A host who stops once the result is out has done nothing alarming. */
function showsResult() {
  const showsStandings = state.view === "news" && state.standings.length > 0 && state.clocks.length === 0;
  return state.view === "ending" || showsStandings;
}

function news() {
  if (link.health === "sound") return "";
  if (link.health === "closed") {
    return word(triedAgain ? "still-closed" : "closed") + (state.ifCutOff ? ` ${word("may-go-on")}` : "");
  }
  if (showsResult()) return word("result-kept");
  if (link.words) return link.words;
  return Date.now() - link.since < LONG_LOST_MS ? state.ifCutOff || word("offline") : word("long-lost");
}

export function drawOutage() {
  set(document.body, "data-link", link.health);
  part("outage").classList.toggle("calm", showsResult());
  say(part("link"), news());
}

// A reload with nobody there would put the browser's error in the place of the last result.
part("retry").addEventListener("click", async () => {
  guard(part("retry"));
  const { status } = await ask("state");
  if (status === GONE) location.replace("/"); // the code in its address is an old one
  else if (status) location.reload();
  triedAgain = true;
  redraw();
});

// A duel that was cut off goes on if the host opens the port again, and its clocks have not stopped.
setInterval(async () => {
  const isCutOff = link.health === "closed" && state.ifCutOff && !document.hidden;
  if (isCutOff && (await ask("state")).status === AWAITED) location.reload();
}, REOPENED_MS);
