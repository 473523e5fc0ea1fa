// Joining: by hand the first time, and by itself at each later door of the same address.

import { drawTerms, field, list, make, part, say } from "./dom.js";
import { warn } from "./line.js";
import { PASS, play } from "./link.js";
import { onState, redraw, state } from "./state.js";
import { recall, remember } from "./storage.js";

let joining = false;
/** Whether the player types a name, although there is a list. */
let unlisted = false;
/** The door that has refused this page, and is not tried again unasked. */
let refusedAt = "";

/** @param {boolean} joined Whether this browser goes on from one game to the next. */
export function setJoined(joined) {
  remember("joined", joined ? PASS : "");
}

/** @param {string} name */
export function keepName(name) {
  remember("name", name);
}

function thisDoor() {
  return JSON.stringify([state.kind, state.board, state.headline]);
}

function nameToOffer() {
  return state.names.length > 0 ? "" : recall("name", state.me.name);
}

/** @param {string} name */
async function join(name) {
  if (joining) return;
  const door = thisDoor();
  joining = true;
  const { fate, words } = await play({ act: "join", name });
  joining = false;
  if (fate === "refused") {
    refusedAt = door;
  } else {
    // If it was not sent, the next state that still shows the door sends it again.
    refusedAt = "";
    setJoined(true);
    keepName(name);
  }
  if (words && words !== state.headline) warn(words);
}

/** @param {string} name */
function buildName(name) {
  const button = make("button", "", make("bdi", "", name));
  button.setAttribute("type", "button");
  button.addEventListener("click", () => {
    warn("");
    void join(name);
  });
  return button;
}

export function drawDoor() {
  const atDoor = state.view === "door";
  const picks = state.names.length > 0 && !unlisted;
  part("door").classList.toggle("picking", picks);
  list(part("names"), state.names, buildName);
  say(part("class"), state.names.length > 0 || atDoor ? state.subtitle : "");
  say(part("made-up"), atDoor ? state.detail : "");
  drawTerms(part("door-terms"), atDoor ? state.terms : []);
  say(part("barred"), atDoor ? state.headline : "");
}

onState((before) => {
  // A duel that goes on after the port was closed has come through no door of this opening.
  if (state.ifCutOff && !before.ifCutOff) setJoined(true);
  if (state.view !== "door") {
    refusedAt = "";
    unlisted = false;
    return;
  }
  const isNewDoor = before.view !== "door" || before.names.length !== state.names.length;
  if (isNewDoor) field("typed").value = nameToOffer();
  const goesStraightIn = recall("joined", "") === PASS && !state.asksFirst;
  if (goesStraightIn && refusedAt !== thisDoor()) void join(nameToOffer());
});

part("unlisted").addEventListener("click", () => {
  unlisted = true;
  redraw();
  field("typed").focus();
});

part("door").addEventListener("submit", (event) => {
  event.preventDefault();
  warn("");
  field("typed").blur(); // which puts a phone's keyboard away
  void join(field("typed").value);
});
part("typed").addEventListener("focus", () => field("typed").select());
