// The few ways in which the page finds, makes and changes its elements.

/** @import {Person} from "./types.js" */

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/**
 * Returns one of the texts of words.html.
 * @param {string} name
 * @param {string} [value] It takes the place of the text's "{}".
 */
export function word(name, value = "") {
  return (part(`word-${name}`).textContent || "").split("{}").join(value);
}

/** @param {"bull" | "cow"} name */
export function icon(name) {
  return part(`icon-${name}`).children[0].cloneNode(true);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Sets an element's text. Words that are there already are left, or a screen reader would read them again.
 * @param {Element} element
 * @param {string} words
 */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/**
 * Sets an attribute, or removes it if the value is empty.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Moves an element that has several homes to one of them.
 * @param {string} id
 * @param {string} home
 */
export function house(id, home) {
  if (part(id).parentNode !== part(home)) part(home).append(part(id));
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Gives a parent one child for each item. A child whose key is still wanted stays, with its focus.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} build
 * @param {(item: T, index: number) => unknown} [keyOf] By default, the whole item and its index.
 */
export function list(parent, items, build, keyOf = (item, index) => [item, index]) {
  const old = new Map([...parent.children].map((child) => [keys.get(child), /** @type {HTMLElement} */ (child)]));
  const children = items.map((item, index) => {
    const key = JSON.stringify(keyOf(item, index));
    const child = old.get(key) || build(item, index);
    old.delete(key);
    keys.set(child, key);
    return child;
  });
  const wanted = new Set(/** @type {Element[]} */ (children));
  for (const child of [...parent.children]) {
    if (!wanted.has(child)) child.remove();
  }
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] || null);
  });
  return children;
}

/** @param {Person} person */
export function avatar({ name, hue }) {
  const [initial] = name.match(/[\p{L}\p{N}]/u) || [""];
  const element = make("span", `avatar hue${hue % 8}`, initial.toUpperCase());
  set(element, "aria-hidden", "true");
  return element;
}

/**
 * @param {Element} parent
 * @param {string[]} terms
 */
export function drawTerms(parent, terms) {
  list(parent, terms, (term) => make("span", "", term, " "));
}
