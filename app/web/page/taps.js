// Keeps a tap from a button that came under the finger after the player had aimed.

import { part, set } from "./dom.js";

/** Longer than a double tap, and than it takes to stop a finger. */
const GUARD_MS = 450;
/** One of the game's own buttons may start a duel, so it waits out a slow second tap too. */
const STEADY_MS = 900;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Has a button take no tap for a moment.
 * @param {Element} button
 * @param {number} [span]
 */
export function guard(button, span = GUARD_MS) {
  clearTimeout(timers.get(button));
  set(button, "aria-disabled", "true");
  timers.set(button, setTimeout(() => set(button, "aria-disabled", ""), span));
}

/** @param {Element} button */
export function isGuarded(button) {
  return button.hasAttribute("aria-disabled");
}

function places() {
  return new Map([...document.querySelectorAll("[data-act]")].map((button) => {
    const { left, top } = button.getBoundingClientRect();
    return [button, `${Math.round(left)} ${Math.round(top)}`];
  }));
}

/**
 * Draws, and then guards each of the game's buttons that has appeared, moved, or come out from under a request.
 * @param {() => void} draw
 */
export function steadily(draw) {
  const before = places();
  const edge = part("main").getBoundingClientRect().bottom;
  draw();
  const grew = part("main").getBoundingClientRect().bottom > edge;
  for (const [button, place] of places()) {
    const uncovered = grew && button.getBoundingClientRect().bottom > edge;
    if (before.get(button) !== place || uncovered) guard(button, STEADY_MS);
  }
}
