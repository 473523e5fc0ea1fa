// Sizes the rows in play, so that as many clues as can be stay in view above the draft.

import { part } from "./dom.js";
import { state } from "./state.js";

// These are in pixels, from the top of one row to the top of the next.
const TALLEST = 54;
const SHORTEST = 20;
const SHORTEST_DRAFT = 30;
/** Below this, a race's rows are better in two columns. */
const CRAMPED = 25;

/** What the rows were last fitted to. They are scrolled only when that changes, and so never by typing. */
let fitted = "";

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
function clamp(least, value, most) {
  return Math.floor(Math.max(least, Math.min(value, most)));
}

export function fitRows() {
  const boards = part("boards");
  const pending = part("pending").hidden ? 0 : 1;
  const mine = state.mine.rows.length;
  const theirs = state.theirs.rows.length;
  const height = boards.clientHeight;
  const scene = [state.view, state.board, height, boards.clientWidth, mine, pending, theirs].join();
  if (scene === fitted) return;
  fitted = scene;
  boards.classList.remove("split");
  if (state.view !== "playing") return;

  const split = state.kind === "race" && (height - SHORTEST_DRAFT) / (mine + pending) < CRAMPED && mine > 1;
  const perColumn = split ? Math.ceil(mine / 2) : mine;
  const lines = Math.max(perColumn + pending, theirs - 1);
  const tileWidth = part("draft").children[0].getBoundingClientRect().width;
  const draft = clamp(SHORTEST_DRAFT, height / (lines + 1), Math.min(TALLEST, tileWidth * 1.2 + 4));
  const pitch = clamp(SHORTEST, (height - draft) / Math.max(lines, 1), split ? SHORTEST_DRAFT : draft);
  boards.classList.toggle("split", split);
  boards.style.setProperty("--per-column", `${perColumn}`);
  boards.style.setProperty("--fitted-draft", `${draft}px`);
  boards.style.setProperty("--fitted-row", `${pitch}px`);
  for (const rows of [part("rows"), part("their-rows")]) rows.scrollTop = rows.scrollHeight;
}
