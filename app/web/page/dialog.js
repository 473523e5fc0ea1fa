// The one dialog. It holds the focus while it is open, and then gives it back.

import { field, part, say, set, word } from "./dom.js";
import { onState } from "./state.js";
import { guard, isGuarded } from "./taps.js";

/** @import {State} from "./types.js" */
/**
 * @typedef {object} Dialog
 * @property {"rules" | "rename" | "question"} kind
 * @property {string} opener The id of the button that gets the focus back.
 * @property {string} title
 * @property {string} [body]
 * @property {string} [dismiss] The label of the button that closes it.
 * @property {{label: string, act: () => Promise<string>}} [confirm] The act gives why it failed, or "".
 * @property {(before: State) => boolean} outdated Is asked at each state.
 */

/** @type {Dialog | null} */
let open = null;

export function isDialogOpen() {
  return open !== null;
}

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  open = dialog;
  set(part("dialog"), "data-kind", dialog.kind);
  say(part("dialog-title"), dialog.title);
  say(part("dialog-body"), dialog.body || "");
  say(part("dialog-refusal"), "");
  say(part("close"), dialog.dismiss || word("cancel"));
  say(part("confirm"), dialog.confirm ? dialog.confirm.label : "");
  part("confirm").hidden = !dialog.confirm;
  part("new-name").hidden = dialog.kind !== "rename";
  part("rules").hidden = dialog.kind !== "rules";
  part("overlay").hidden = false;
  part({ rules: "rules", rename: "new-name", question: "close" }[dialog.kind]).focus();
  if (dialog.kind === "rename") field("new-name").select();
  if (dialog.kind === "question") guard(part("confirm"));
  guard(part("backdrop"));
  set(part("page"), "aria-hidden", "true");
}

function closeDialog() {
  if (!open) return;
  const opener = part(open.opener);
  open = null;
  set(part("page"), "aria-hidden", "");
  part("overlay").hidden = true;
  opener.focus();
}

/** @param {KeyboardEvent} event */
function keepFocus(event) {
  const stops = ["rules", "new-name", "close", "confirm"].map(part).filter((stop) => !stop.hidden);
  const at = stops.findIndex((stop) => stop === document.activeElement);
  stops[(at + (event.shiftKey ? stops.length - 1 : 1)) % stops.length].focus();
  event.preventDefault();
}

part("dialog").addEventListener("submit", async (event) => {
  event.preventDefault();
  const dialog = open;
  if (!dialog || !dialog.confirm || isGuarded(part("confirm"))) return;
  guard(part("confirm"));
  const refusal = await dialog.confirm.act();
  if (open !== dialog) return;
  if (refusal) say(part("dialog-refusal"), refusal);
  else closeDialog();
});
part("close").addEventListener("click", closeDialog);
part("backdrop").addEventListener("click", closeDialog);
document.addEventListener("keydown", (event) => {
  if (open && event.key === "Tab") keepFocus(event);
  if (open && event.key === "Escape") {
    event.stopImmediatePropagation(); // or the keypad would clear the draft
    closeDialog();
  }
}, true);
onState((before) => {
  if (open && open.outdated(before)) closeDialog();
});
