// Fields that people type in.

import { element } from "./dom.js";
import { BadInput, caught } from "./errors.js";
import { readSize, sizeExcess } from "./header.js";
import { tooLarge } from "./solving.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** Turn off autocorrect and its kin. @template {Field} Kind @param {Kind} field */
function verbatim(field) {
  field.setAttribute("autocorrect", "off");
  field.addEventListener("focus", () => flush(field));
  return Object.assign(field, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
}

/** @type {(id: string, inputMode?: string) => HTMLInputElement} */
export const lineField = (id, inputMode = "text") => verbatim(element("input", { id, inputMode }));

/** @param {string} id */
export const textField = (id) => verbatim(element("textarea", { id, rows: 6, wrap: "off" }));

/** @type {(label: string, field: Field) => HTMLElement} */
export const labelled = (label, field) =>
  element("label", { className: `field ${field.localName}` }, element("span", {}, label), field);

/** @param {Field} field */
export const inUse = (field) => field === document.activeElement;

/** Laying out a longer text is slow, so such updates are debounced. */
const LONGEST_AT_ONCE = 3000;
const PAUSE_MS = 400;
/** @type {WeakMap<Field, { timer: number, show: () => void }>} */
const waiting = new WeakMap();

/** Show a value, unless the field is being typed in. @param {Field} field @param {string} value */
export function update(field, value) {
  clearTimeout(waiting.get(field)?.timer);
  waiting.delete(field);
  if (inUse(field)) return;
  const show = () => {
    waiting.delete(field);
    field.value = value;
  };
  if (value.length <= LONGEST_AT_ONCE) show();
  else waiting.set(field, { timer: setTimeout(() => flush(field), PAUSE_MS), show });
}

/** Apply a field's debounced update now, if it has one. @param {Field} field */
export const flush = (field) => waiting.get(field)?.show();

/** A field for the grid's size. @param {string} name @param {Host} host @param {(size: number) => void} resize */
export function sizeField(name, host, resize) {
  const field = lineField("size", "numeric");
  field.oninput = () => {
    const size = caught(BadInput, () => readSize(field.value.trim(), undefined, Infinity));
    if (size instanceof BadInput) return host.refuse(size.describe(), field);
    const excess = sizeExcess(name, size, host.data.limits);
    if (excess) host.refuse(tooLarge(host.data.task, excess).describe(), field);
    else resize(size);
  };
  return field;
}
