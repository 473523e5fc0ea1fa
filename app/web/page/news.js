// The words of a state: the headline with its buttons, the terms, the standings and the review.

import { drawButtons } from "./buttons.js";
import { drawTerms, house, list, make, part, say, set } from "./dom.js";
import { hasKeypad, onState, state } from "./state.js";

/** @import {Standing} from "./types.js" */

/** @param {Standing} standing */
function buildStanding({ name, place, points, mine }) {
  return make("li", mine ? "mine" : "", make("b", "", `${place}`), make("bdi", "", name), make("b", "", `${points}`));
}

export function drawNews() {
  const waitsForFirstRound = state.view === "news" && state.mine.rows.length === 0 && !state.mine.reveal;
  const showsTerms = state.view === "lobby" || state.view === "picking" || waitsForFirstRound;
  set(part("news"), "data-outcome", state.outcome);
  house("subtitle", hasKeypad(state) ? "subtitle-in-play" : "subtitle-in-news");
  say(part("subtitle"), state.subtitle);
  say(part("headline"), state.headline);
  say(part("detail"), state.detail);
  drawTerms(part("terms"), showsTerms ? state.terms : []);
  drawButtons(part("buttons"), state.buttons);
  part("offers").hidden = state.buttons.length === 0;
  list(part("standings"), state.standings, buildStanding);
  list(part("review"), state.review, (sentence) => make("p", "", sentence));
  say(part("trust"), state.trust);
}

onState((before) => {
  if (before.view !== state.view) part("main").scrollTop = 0;
});
