// What is one tap away: the player's name, a hint, the rules, leaving and resigning.

import { openDialog } from "./dialog.js";
import { avatar, field, list, make, part, say, set, word } from "./dom.js";
import { keepName, setJoined } from "./door.js";
import { wordsFor } from "./line.js";
import { ask, play } from "./link.js";
import { hasKeypad, onState, state } from "./state.js";

/** @import {State} from "./types.js" */

/** The terms whose rules the sheet holds. */
let rulesHeld = "";

/** @param {State} s */
function termsOf(s) {
  return JSON.stringify([s.kind, s.rules, s.terms, s.trust]);
}

function mayResign() {
  return state.kind === "duel" && hasKeypad(state);
}

export function drawMenu() {
  list(part("avatar"), [state.me], avatar);
  say(part("name"), state.me.name);
  set(part("rename"), "disabled", state.mayRename ? "" : "disabled");
  set(part("rename"), "aria-label", state.mayRename ? `${state.me.name}: ${word("rename")}` : "");
  part("leave").hidden = !state.mayLeave;
  part("hint").hidden = state.hint.length === 0;
  part("resign").hidden = !mayResign();
}

/** Fills the sheet, unless it is for these terms already. */
async function fetchRules() {
  const terms = termsOf(state);
  if (rulesHeld === terms) return;
  const sheet = part("rules");
  rulesHeld = "";
  say(sheet, "");
  const { status, text } = await ask("rules");
  if (terms !== termsOf(state) || rulesHeld === terms) return;
  say(sheet, "");
  if (status !== 200) {
    sheet.append(make("p", "warning", word("offline")));
    return;
  }
  sheet.append(...new DOMParser().parseFromString(text, "text/html").body.children);
  rulesHeld = terms;
}

part("rules-open").addEventListener("click", () => {
  void fetchRules();
  openDialog({
    kind: "rules",
    opener: "rules-open",
    title: word("rules"),
    dismiss: word("close"),
    outdated: (before) => hasKeypad(state) && (before.board !== state.board || !hasKeypad(before)),
  });
});

part("hint").addEventListener("click", () => {
  const body = state.hint.join("\n");
  openDialog({
    kind: "question",
    opener: "hint",
    title: word("hint"),
    body,
    dismiss: word("close"),
    outdated: () => state.hint.join("\n") !== body,
  });
});

// An open sheet follows the terms, and is filled once a lost link is back.
onState(() => {
  if (!part("overlay").hidden && !part("rules").hidden) void fetchRules();
});

async function rename() {
  const name = field("new-name").value;
  const verdict = await play({ act: "rename", name });
  if (verdict.fate === "taken") keepName(name);
  return wordsFor(verdict);
}

part("rename").addEventListener("click", () => {
  field("new-name").value = state.me.name;
  openDialog({
    kind: "rename",
    opener: "rename",
    title: word("rename"),
    confirm: { label: word("save"), act: rename },
    outdated: () => !state.mayRename,
  });
});

async function leave() {
  setJoined(false); // first, or the door that follows would let this browser straight back in
  const verdict = await play({ act: "leave", board: state.board });
  if (verdict.fate === "refused") setJoined(true);
  return wordsFor(verdict);
}

part("leave").addEventListener("click", () => {
  const { kind } = state;
  const what = state.event ? "tournament" : kind;
  openDialog({
    kind: "question",
    opener: "leave",
    title: word(`leave-${what}`),
    body: word(`leave-${what}-body`),
    confirm: { label: word("leave"), act: leave },
    outdated: () => !state.mayLeave || state.kind !== kind,
  });
});

part("resign").addEventListener("click", () => {
  const { board } = state;
  openDialog({
    kind: "question",
    opener: "resign",
    title: word("resign-title"),
    body: word("resign-body"),
    dismiss: word("keep-playing"),
    confirm: { label: word("resign"), act: async () => wordsFor(await play({ act: "resign", board })) },
    outdated: () => !mayResign() || state.board !== board,
  });
});
