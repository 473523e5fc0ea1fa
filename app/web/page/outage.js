// The banner that tells of a lost link, or of an address that is closed.

import { part, say, set, word } from "./dom.js";
import { link } from "./link.js";
import { state } from "./state.js";

const LONG_LOST_MS = 120000;

/** A host who stops once the result is out has done nothing alarming. */
function showsResult() {
  const showsStandings = state.view === "news" && state.standings.length > 0 && state.clocks.length === 0;
  return state.view === "ending" || showsStandings;
}

function news() {
  if (link.health === "sound") return "";
  if (link.health === "closed") return word("closed");
  if (showsResult()) return word("result-kept");
  return link.words || word(Date.now() - link.since < LONG_LOST_MS ? "offline" : "long-lost");
}

export function drawOutage() {
  set(document.body, "data-link", link.health);
  part("outage").classList.toggle("calm", showsResult());
  say(part("link"), news());
}

part("retry").addEventListener("click", () => location.reload());
