// The buttons that the game offers, each of which sends its act.

import { list, make, set } from "./dom.js";
import { warn, wordsFor } from "./line.js";
import { play } from "./link.js";
import { state } from "./state.js";
import { guard, isGuarded } from "./taps.js";

/** @import {Button} from "./types.js" */

/** @param {Button} button */
function build({ label, act, target, primary }) {
  const element = make("button", primary ? "primary" : "", label);
  element.dataset.act = act;
  element.dataset.target = target || "";
  element.addEventListener("click", async () => {
    if (isGuarded(element)) return;
    guard(element);
    warn("");
    const words = wordsFor(await play({ act, target, board: state.board }));
    if (words) warn(words);
  });
  return element;
}

/**
 * A button whose meaning changes is a new element, so a press that began on the old one comes to nothing.
 * @param {Element} parent
 * @param {Button[]} buttons
 * @param {string} [whose] The name that tells these buttons from their like in other rows.
 */
export function drawButtons(parent, buttons, whose) {
  const hadFocus = parent.contains(document.activeElement);
  const elements = list(parent, buttons, build, (button) => button);
  if (whose) elements.forEach((element, index) => set(element, "aria-label", `${buttons[index].label}: ${whose}`));
  const lostFocus = hadFocus && !parent.contains(document.activeElement);
  if (lostFocus && elements.length > 0) elements[0].focus();
}
