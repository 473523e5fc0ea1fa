// The race's page. The organiser's program sends the whole state, in words, at each change. All that
// is kept here is the player's hand: the draft, the notes, and a guess that awaits its answer.

/** @typedef {"door" | "waiting" | "playing" | "paused" | "done" | "ended"} Stage */
/** @typedef {{guess: string, bulls: number, cows: number, marks?: string}} Row */
/** @typedef {{name: string, place: number, points: number}} Standing */
/**
 * @typedef {object} State As in state.go.
 * @property {string} race
 * @property {Stage} stage
 * @property {string} name
 * @property {number} hue
 * @property {boolean} fixed
 * @property {string} subtitle
 * @property {string} headline
 * @property {string} detail
 * @property {number} round
 * @property {number} left
 * @property {boolean} ticking
 * @property {Row[]} [rows]
 * @property {string} secret
 * @property {Standing[]} [standings]
 */
/** @typedef {{round: number, row: number, code: string}} Guess */
/** @typedef {"open" | "out" | "in" | "maybe" | "not"} Note */
/**
 * @typedef {object} Hand
 * @property {string} of The race and round.
 * @property {string} draft
 * @property {Guess | null} pending
 * @property {Partial<Record<number, Note>>} notes The ten digits, and then ten cells for each place.
 */

const DIGITS = Number(document.body.dataset.digits);
const REPEATS = document.body.dataset.repeats === "true";
const URGENT_MS = 20000;
const RETRY_MS = 1500;
const REQUEST_MS = 5000;
// A phone that sleeps or changes network ends its stream without a word to either end. So the
// page opens a new one this often, and the organiser's program ends each after 15 s.
const RENEW_MS = 10000;
const LONG_LOST_MS = 120000;
/** @type {Note[]} */
const DIGIT_NOTES = ["open", "out", "in"];
/** @type {Note[]} */
const CELL_NOTES = ["open", "maybe", "not"];

/** @type {State | null} */
let state = null;
/** @type {Hand} */
let hand = { of: "", draft: "", pending: null, notes: {} };
/** @type {EventSource | null} */
let stream = null;
let deadline = 0;
let watchdog = 0;
let attempts = 0;
let lostAt = 0;
let sending = false;
let refusal = "";

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id One of the texts at the foot of race.html. */
function text(id) {
  return part(`text-${id}`).textContent ?? "";
}

/**
 * Leaves words that are there already, which a screen reader would read out again.
 * @param {string} id
 * @param {string} words
 */
function say(id, words) {
  if (part(id).textContent !== words) part(id).textContent = words;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {Node[]} children
 */
function fill(id, children) {
  part(id).textContent = "";
  part(id).append(...children);
}

/** @param {"hand" | "name"} what */
function recall(what) {
  try {
    return localStorage.getItem(`bullpen-${what}`) ?? "";
  } catch {
    return ""; // a browser that keeps nothing still plays
  }
}

/**
 * @param {"hand" | "name"} what
 * @param {string} value
 */
function remember(what, value) {
  try {
    localStorage.setItem(`bullpen-${what}`, value);
  } catch {
    // The same.
  }
}

// The hand.

/** @param {string} of */
function takeHand(of) {
  hand = { of, draft: "", pending: null, notes: {} };
  refusal = "";
  /** @type {Hand | null} */
  const kept = JSON.parse(recall("hand") || "null");
  if (kept?.of === of) hand = kept;
}

function keepHand() {
  remember("hand", JSON.stringify(hand));
  drawHand();
}

/** @param {string} key */
function press(key) {
  if (state?.stage !== "playing" && state?.stage !== "paused") return;
  refusal = "";
  if (key === "Enter") submit(state);
  else if (key === "Backspace") hand.draft = hand.draft.slice(0, -1);
  else if (key === "Escape") hand.draft = "";
  else hand.draft = (hand.draft + key).slice(0, DIGITS);
  keepHand();
  showDraft();
  if (key !== "Enter") say("spoken", spell("typed", hand.draft));
}

/** @param {State} now */
function submit(now) {
  if (now.stage === "paused") return;
  if (hand.pending) refusal = hand.draft && text("pending");
  else if (hand.draft.length < DIGITS) refusal = text("length");
  else if (!REPEATS && new Set(hand.draft).size < DIGITS) refusal = text("repeat");
  else {
    hand.pending = { round: now.round, row: (now.rows ?? []).length + 1, code: hand.draft };
    hand.draft = "";
    void sendPending();
  }
}

/** @param {number} index */
function note(index) {
  const cycle = index < 10 ? DIGIT_NOTES : CELL_NOTES;
  hand.notes[index] = cycle[(cycle.indexOf(hand.notes[index] ?? "open") + 1) % cycle.length];
  keepHand();
}

// The drawing.

/**
 * @param {string} id
 * @param {string} code
 */
function spell(id, code) {
  return `${text(id)} ${[...code].join(" ")}`;
}

/**
 * @param {string} code
 * @param {string} [marks]
 */
function tiles(code, marks) {
  return [...code].map((digit, place) => {
    const tile = make("span", "tile", digit);
    if (marks) tile.dataset.mark = marks[place];
    return tile;
  });
}

/** @param {Row} row */
function readOut({ guess, bulls, cows, marks }) {
  if (marks) return [...guess].map((digit, place) => `${digit} ${text(marks[place])}`).join(", ");
  return `${[...guess].join(" ")}: ${text(`${bulls}b${cows}c`)}`;
}

/** @param {Row} row */
function drawRow(row) {
  const digits = tiles(row.guess, row.marks);
  digits.forEach((tile) => (tile.dataset.digit = tile.textContent ?? ""));
  const totals = /** @type {const} */ (["bulls", "cows"]).map((kind) =>
    make("span", `total ${kind} ${row[kind] ? "some" : ""}`, part(`icon-${kind}`).children[0].cloneNode(true), String(row[kind])));
  [...digits, ...totals].forEach((seen) => seen.setAttribute("aria-hidden", "true"));
  return make("li", "", ...digits, ...totals, make("span", "unseen", readOut(row)));
}

/** @param {State} now */
function draw(now) {
  const typed = /** @type {HTMLInputElement} */ (part("typed"));
  if (now.stage === "door") {
    if (now.fixed || !typed.value) typed.value = !now.fixed && recall("name") || now.name;
    typed.readOnly = now.fixed;
    part("fixed").hidden = !now.fixed;
    say("terms", now.detail);
    say("refusal", now.headline);
  }
  document.body.dataset.stage = now.stage;
  document.body.classList.toggle("cracked", (now.rows ?? []).some((row) => row.bulls === DIGITS));
  part("avatar").className = now.name && `hue${now.hue % 8}`;
  say("avatar", (now.name.match(/[\p{L}\p{N}]/u)?.[0] ?? "").toUpperCase());
  say("name", now.name);
  say("subtitle", now.subtitle);
  say("headline", now.headline);
  say("detail", now.detail);
  part("primer").hidden = now.round > 0 || now.stage === "ended";
  part("reveal").hidden = !now.secret;
  part("secret").setAttribute("aria-label", [...now.secret].join(" "));
  fill("secret", tiles(now.secret));
  fill("standings", (now.standings ?? []).map((s) =>
    make("li", s.name === now.name ? "mine" : "", make("b", "", String(s.place)), make("bdi", "", s.name), make("b", "", String(s.points)))));
  fill("rows", (now.rows ?? []).map(drawRow));
  drawHand();
  showDraft();
}

function showDraft() {
  part("board").scrollTop = part("board").scrollHeight;
}

function drawHand() {
  const rows = state?.rows ?? [];
  const draft = tiles(hand.draft.padEnd(DIGITS));
  draft[hand.draft.length]?.classList.add("next");
  fill("draft", draft);
  part("draft").setAttribute("aria-label", spell("typed", hand.draft));
  fill("pending", tiles(hand.pending?.code ?? ""));
  part("pending").setAttribute("aria-label", text("pending"));

  const tried = rows.findIndex((row) => row.guess === hand.draft);
  const warning = refusal || (tried < 0 ? "" : text(`tried${tried}`));
  part("line").className = warning ? "warning" : "";
  say("line", state?.stage === "paused" ? state.headline : warning || text(rows.length ? "legend" : "begin"));

  for (const tile of part("rows").querySelectorAll("span")) {
    if (tile.dataset.digit) tile.dataset.note = hand.notes[Number(tile.dataset.digit)] ?? "open";
  }
  for (let digit = 0; digit < 10; digit++) {
    const key = /** @type {HTMLElement} */ (document.querySelector(`[data-key="${digit}"]`));
    const earned = rows.flatMap((row) => [...row.marks ?? ""].filter((_, place) => row.guess[place] === String(digit)));
    const best = ["E", "P", "A"].find((mark) => earned.includes(mark));
    if (best) key.dataset.mark = best;
    else delete key.dataset.mark;
    key.dataset.note = hand.notes[digit] ?? "open";
    key.setAttribute("aria-label", best ? `${digit}: ${text(best)}` : String(digit));
  }
  part("notes").querySelectorAll("button").forEach((button, index) => {
    const noted = hand.notes[index] ?? "open";
    const digit = String(index % 10);
    const place = index < 10 ? "" : `, ${text(`place${Math.floor(index / 10) - 1}`)}`;
    button.dataset.note = noted;
    button.textContent = noted === "maybe" ? "?" : noted === "not" ? "×" : digit;
    button.setAttribute("aria-label", `${digit}${place}: ${text(noted)}`);
  });
}

function drawClock() {
  const timed = state?.stage === "playing" || state?.stage === "paused" || state?.stage === "done";
  const left = state?.ticking ? Math.max(0, deadline - performance.now()) : state?.left ?? 0;
  const seconds = Math.ceil(left / 1000);
  say("clock", timed ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "");
  part("clock").className = left < URGENT_MS ? "urgent" : "";
}

// The link.

/** @param {State} next */
function show(next) {
  const before = state;
  const rows = next.rows ?? [];
  const held = before?.round === next.round ? (before.rows ?? []).length : 0;
  // An answer and the stream may overtake each other.
  const older = rows.length < held || next.round < (before?.round ?? 0);
  if (before?.stage === "ended" || older && next.stage !== "ended" && next.stage !== "door") return;
  state = next;
  deadline = performance.now() + next.left;
  if (hand.of !== `${next.race}/${next.round}`) takeHand(`${next.race}/${next.round}`);
  if (hand.pending && (hand.pending.row <= rows.length || next.stage !== "playing" && next.stage !== "paused")) {
    hand.pending = null;
    refusal = "";
    keepHand();
  }
  if (JSON.stringify({ ...before, left: 0 }) !== JSON.stringify({ ...next, left: 0 })) draw(next);
  if (before && rows.length > held) say("spoken", readOut(rows[rows.length - 1]));
  else if (next.stage === "playing" && before?.stage !== "playing") say("spoken", next.subtitle);
  drawClock();
  if (next.stage === "ended") hangUp();
  else void sendPending();
}

/**
 * Gives no answer, and no status, if the organiser cannot be reached.
 * @param {string} action
 * @param {Guess | {name: string}} [body]
 * @returns {Promise<{status: number, answer: string}>}
 */
async function ask(action, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), REQUEST_MS);
  try {
    const response = await fetch(`${location.pathname}/${action}`, { method: body ? "POST" : "GET", body: JSON.stringify(body), signal: patience.signal });
    return { status: response.status, answer: await response.text() };
  } catch {
    return { status: 0, answer: "" };
  } finally {
    clearTimeout(timer);
  }
}

// A guess names its row, so sending it again does no harm.
async function sendPending() {
  const guess = hand.pending;
  if (!guess || sending || state?.stage !== "playing") return;
  sending = true;
  const { status, answer } = await ask("guess", guess);
  sending = false;
  if (hand.pending !== guess) {
    void sendPending();
  } else if (status === 200) {
    show(JSON.parse(answer));
  } else if (status === 400 || status === 409) {
    hand.draft = hand.draft || guess.code;
    hand.pending = null;
    refusal = answer;
    keepHand();
  } else {
    refusal = answer;
    drawHand();
    lost();
  }
}

function hangUp() {
  attempts++;
  clearTimeout(watchdog);
  stream?.close();
  stream = null;
  say("link", "");
}

/** @param {number} wait */
function connectIn(wait) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => void connect(), wait);
}

function lost() {
  stream?.close();
  if (state?.stage === "ended") return;
  lostAt = lostAt || Date.now();
  say("link", text(Date.now() - lostAt < LONG_LOST_MS ? "offline" : "long-lost"));
  connectIn(RETRY_MS * (0.5 + Math.random())); // a class must not come back all at once
}

// The state is asked for first, since a stream does not tell why it has failed.
async function connect() {
  if (state?.stage === "ended") return;
  const attempt = ++attempts;
  clearTimeout(watchdog);
  const { status, answer } = await ask("state");
  if (attempt !== attempts) return;
  if (status === 404) { // the port is another race's now
    hangUp();
    if (state) show({ ...state, stage: "ended", headline: text("gone"), detail: "" });
    return;
  }
  if (status !== 200) {
    lost();
    return;
  }
  lostAt = 0;
  say("link", "");
  stream?.close();
  /** @type {State} */
  const next = JSON.parse(answer);
  connectIn(next.stage === "door" ? REQUEST_MS : RENEW_MS);
  show(next);
  if (next.stage === "door" || next.stage === "ended") return;
  stream = new EventSource(`${location.pathname}/events`);
  stream.onerror = lost;
  stream.onmessage = (/** @type {MessageEvent<string>} */ event) => {
    show(JSON.parse(event.data));
    if (state?.stage === "ended") void ask("state"); // which tells the organiser that the port may close
  };
}

async function join() {
  const name = /** @type {HTMLInputElement} */ (part("typed")).value;
  if (!state?.fixed) remember("name", name);
  const { status, answer } = await ask("join", { name });
  if (status === 200) await connect();
  else say("refusal", status === 404 ? text("gone") : answer || text("offline"));
}

// The player's keys and taps.

part("door").addEventListener("submit", (event) => {
  event.preventDefault();
  void join();
});
part("typed").addEventListener("focus", () => /** @type {HTMLInputElement} */ (part("typed")).select());
part("toggle").addEventListener("click", () => {
  part("toggle").setAttribute("aria-expanded", String(part("toggle").getAttribute("aria-expanded") !== "true"));
  showDraft();
});
for (const key of part("keypad").querySelectorAll("button")) {
  key.addEventListener("click", () => press(key.dataset.key ?? ""));
}
for (let index = 0; index < 10 * (DIGITS + 1); index++) {
  const button = make("button", "");
  button.addEventListener("click", () => note(index));
  part("notes").append(button);
}
// A button that the mouse has pressed must not keep the focus, or it would take the Enter that is meant for the guess.
part("hand").addEventListener("mousedown", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  const onButton = focused instanceof HTMLButtonElement;
  if (event.ctrlKey || event.metaKey || event.altKey || state?.stage !== "playing" && state?.stage !== "paused") return;
  // On some layouts the top row types its digits only with Shift.
  const digit = /^\d$/.test(event.key) ? event.key : event.code.match(/^Digit(\d)$/)?.[1];
  if (digit && event.shiftKey && digit !== event.key) {
    note(Number(digit));
  } else if (digit || event.key === "Backspace" || event.key === "Escape" || event.key === "Enter" && !onButton && !event.repeat) {
    if (onButton) focused.blur();
    press(digit ?? event.key);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) void connect();
});
window.addEventListener("resize", showDraft);
window.addEventListener("online", () => void connect());
window.addEventListener("offline", lost);
setInterval(drawClock, 200);
void connect();
