// Making elements. Input reaches the page through these, and only as text.

import { filled } from "./language.js";

/** @type {(words: Words) => (string | Node)[]} */
const flat = (words) => (Array.isArray(words) ? words.flatMap(flat) : [words]);

/**
 * A new element with these properties, holding these texts and elements.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Properties} properties @param {Words[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...flat(children));
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Words[]} children */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...flat(children));
  return node;
}

/** @type {(node: Element, words: Words) => void} */
export const fill = (node, words) => node.replaceChildren(...flat(words));

/**
 * A message whose places are filled with texts and elements. A user's text must be in an element.
 * @param {string} template @param {Record<string, Words | number>} values @returns {Words}
 */
export function rich(template, values) {
  const plain = Object.entries(values).flatMap(([name, value]) =>
    typeof value === "object" ? [] : [[name, value]],
  );
  const parts = filled(template, Object.fromEntries(plain)).split(/\{(\w+)\}/);
  return parts.map((part, index) => (index % 2 ? /** @type {Words} */ (values[part]) : part));
}

/** @param {string} text */
export const code = (text) => element("code", {}, text);

/** A message with the command that it names in backticks set as code. @param {string} text */
export const prose = (text) =>
  text.split(/`(gridwright [a-z ]+)`/).map((part, index) => (index % 2 ? code(part) : part));

/** @param {string} text */
export const strong = (text) => element("strong", {}, text);

/** @type {(className: string, ...children: Words[]) => HTMLElement} */
export const box = (className, ...children) => element("div", { className }, children);

/** @type {(heading: Words, ...children: Words[]) => HTMLElement} */
export const card = (heading, ...children) =>
  element("section", { className: "card" }, element("h2", {}, heading), children);

/** @param {string} text */
export const aside = (text) => element("p", { className: "aside" }, text);

/** A box that scrolls, which the keyboard can reach. @type {(label: string, child: Node) => HTMLElement} */
export const scroller = (label, child) =>
  element("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: label }, child);

/** @type {(id: string, label: Words, action: () => void) => HTMLButtonElement} */
export const button = (id, label, action) =>
  element("button", { id, type: "button", onclick: () => action() }, label);

/** @type {(id: string, label: string, path: string, action: () => void) => HTMLButtonElement} */
export const iconButton = (id, label, path, action) => {
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
  return Object.assign(button(id, icon, action), {
    className: "icon",
    ariaLabel: label,
    title: label,
  });
};

export const COUNTER_CLOCKWISE = "M12 4V1L7 5l5 4V6a7 7 0 1 1-7 7H3a9 9 0 1 0 9-9z";
export const CLOCKWISE = "M12 4V1l5 4-5 4V6a7 7 0 1 0 7 7h2a9 9 0 1 1-9-9z";

/** Uses `aria-disabled`, since `disabled` would take the keyboard's focus away. @type {(node: Element, on: boolean) => void} */
export const enable = (node, on) => node.setAttribute("aria-disabled", String(!on));

/** @type {(id: string, label: string, options: [value: string, text: string][], value: string) => HTMLSelectElement} */
export const menu = (id, label, options, value) =>
  element(
    "select",
    { id, ariaLabel: label, title: label },
    options.map(([option, text]) =>
      element("option", { value: option, selected: option === value }, text),
    ),
  );

export const SQUARE = "M2 2h16v16H2z";
export const DISC = "M2 10a8 8 0 0 0 16 0 8 8 0 0 0-16 0";

/** An entry of the legend. @type {(kind: string, path: string, meaning: string) => HTMLElement} */
export const symbol = (kind, path, meaning) =>
  element(
    "li",
    {},
    svg(
      "svg",
      { viewBox: "0 0 20 20", "aria-hidden": "true" },
      svg("path", { class: kind, d: path }),
    ),
    meaning,
  );

/** Scroll a box, and never the page, to have a child in its middle. @param {Element} outer @param {Element} child @param {"top" | "left"} edge */
export function scrollToMiddle(outer, child, edge) {
  const length = edge === "top" ? "height" : "width";
  const [from, to] = [outer, child].map((node) => node.getBoundingClientRect());
  outer.scrollBy({ [edge]: to[edge] + to[length] / 2 - from[edge] - from[length] / 2 });
}
