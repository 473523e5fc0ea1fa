// The lobby's choices under their headings, and the challenges that wait.

import { drawButtons } from "./buttons.js";
import { avatar, drawTerms, list, make, part, say } from "./dom.js";
import { hasKeypad, redraw, state } from "./state.js";

/** @import {Choice} from "./types.js" */
/** @typedef {{key: string, choice: Choice}} Entry */

/** How long after a finger or the mouse has last moved the rows stay where they are. */
const HOLD_MS = 800;

/** @type {Entry[]} */
let shown = [];
let held = false;
let release = 0;

/**
 * Gives each choice a key that lasts while its details change. Namesakes are told apart by their order.
 * @param {Choice[]} choices
 * @returns {Entry[]}
 */
function entriesOf(choices) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return choices.map((choice) => {
    const who = JSON.stringify([choice.group, choice.person]);
    const count = (seen.get(who) || 0) + 1;
    seen.set(who, count);
    return { key: who + count, choice };
  });
}

/** @param {Entry} entry */
function buildRow({ choice }) {
  const about = make("div", "about", make("bdi", "", choice.person.name), make("p", "detail"), make("p", "terms"));
  return make("li", "choice", avatar(choice.person), about, make("div", "buttons"));
}

/**
 * @param {Element} parent
 * @param {Entry[]} entries
 */
function drawRows(parent, entries) {
  list(parent, entries, buildRow, (entry) => entry.key).forEach((row, index) => {
    const { person, detail, terms, buttons } = entries[index].choice;
    const [, about, actions] = row.children;
    say(about.children[1], detail || "");
    drawTerms(about.children[2], terms || []);
    drawButtons(actions, buttons || [], person.name);
    row.classList.toggle("idle", !buttons);
  });
}

/**
 * Under a finger no row comes or goes: a newcomer waits, and one who has left only loses the buttons.
 * @param {Entry[]} entries
 * @returns {Entry[]}
 */
function inPlace(entries) {
  if (!held || shown.length === 0 || state.view !== "lobby") return entries;
  const fresh = new Map(entries.map((entry) => [entry.key, entry]));
  return shown.map(({ key, choice }) => fresh.get(key) || { key, choice: { ...choice, buttons: undefined } });
}

export function drawLobby() {
  shown = inPlace(entriesOf(state.choices));
  const groups = [...new Set(shown.map(({ choice }) => choice.group || ""))];
  const buildGroup = (/** @type {string} */ group) => make("section", "", make("h2", "", group), make("ul", ""));
  list(part("choices"), groups, buildGroup, (group) => group).forEach((section, index) => {
    drawRows(section.children[1], shown.filter(({ choice }) => (choice.group || "") === groups[index]));
  });
  drawRows(part("requests"), entriesOf(hasKeypad(state) ? [] : state.requests));
}

/** @param {Event} event */
function hold(event) {
  const fingerIsDown = event.type === "touchstart" || event.type === "mousedown";
  held = true;
  clearTimeout(release);
  release = setTimeout(() => {
    held = false;
    redraw();
  }, fingerIsDown ? 4 * HOLD_MS : HOLD_MS);
}

for (const type of ["touchstart", "touchmove", "touchend", "touchcancel", "mousedown", "mousemove", "mouseup"]) {
  part("choices").addEventListener(type, hold, { passive: true });
}
