// Joining: by hand the first time, and by itself at each later door of the same address.

import { drawTerms, field, part, say } from "./dom.js";
import { warn } from "./line.js";
import { PASS, play } from "./link.js";
import { onState, state } from "./state.js";
import { recall, remember } from "./storage.js";

let joining = false;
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
  return state.mayRename ? recall("name", state.me.name) : state.me.name;
}

/** @param {string} name */
async function join(name) {
  if (joining) return;
  const door = thisDoor();
  const chosen = state.mayRename;
  joining = true;
  const { fate, words } = await play({ act: "join", name });
  joining = false;
  if (fate === "refused") {
    refusedAt = door;
  } else {
    // If it was not sent, the next state that still shows the door sends it again.
    refusedAt = "";
    setJoined(true);
    if (chosen) keepName(name);
  }
  if (words && words !== state.headline) warn(words);
}

export function drawDoor() {
  const atDoor = state.view === "door";
  field("typed").readOnly = !state.mayRename;
  part("made-up").hidden = state.mayRename;
  drawTerms(part("door-terms"), atDoor ? state.terms : []);
  say(part("barred"), atDoor ? state.headline : "");
}

onState((before) => {
  // A duel that goes on after the port was closed has come through no door of this opening.
  if (state.ifCutOff && !before.ifCutOff) setJoined(true);
  if (state.view !== "door") {
    refusedAt = "";
    return;
  }
  const isNewDoor = before.view !== "door" || before.mayRename !== state.mayRename;
  if (isNewDoor) field("typed").value = nameToOffer();
  if (recall("joined", "") === PASS && refusedAt !== thisDoor()) void join(nameToOffer());
});

part("door").addEventListener("submit", (event) => {
  event.preventDefault();
  warn("");
  field("typed").blur(); // which puts a phone's keyboard away
  void join(field("typed").value);
});
part("typed").addEventListener("focus", () => field("typed").select());
