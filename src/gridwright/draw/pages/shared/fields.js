// Fields that people type in.

import { element } from "./dom.js";
import { BadInput, caught } from "./errors.js";
import { found, readSize, sizeExcess } from "./header.js";
import { _ } from "./language.js";
import { startsInteger, typedInteger } from "./numbers.js";
import { tooLarge } from "./solving.js";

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

/** @type {Map<string, Field | HTMLSelectElement>} The latest control with each id. */
const predecessors = new Map();

/**
 * Controls are made anew for each tab and language. This one starts as its predecessor ended.
 * @template {Field | HTMLSelectElement} Control @param {Control} control
 */
export function remembered(control) {
  const before = predecessors.get(control.id);
  if (before) control.value = before.value;
  if (before && "checked" in before && "checked" in control) control.checked = before.checked;
  predecessors.set(control.id, control);
  return control;
}

/** @param {Field} field */
export const inUse = (field) => field === document.activeElement;

/** Laying out a longer text is slow, so such updates are debounced. */
const LONGEST_AT_ONCE = 3000;
const PAUSE_MS = 400;
/** @type {WeakMap<Field, { timer: number, show: () => void }>} */
const waiting = new WeakMap();

/** Show a value, and leave the caret where it is. @param {Field} field @param {string} value */
export function update(field, value) {
  clearTimeout(waiting.get(field)?.timer);
  const show = () => {
    const { selectionStart, selectionEnd } = field;
    waiting.delete(field);
    if (field.value === value) return;
    field.value = value;
    if (inUse(field)) field.setSelectionRange(selectionStart, selectionEnd);
  };
  if (value.length <= LONGEST_AT_ONCE || inUse(field)) show();
  else waiting.set(field, { timer: setTimeout(() => flush(field), PAUSE_MS), show });
}

/** Apply a field's debounced update now, if it has one. @param {Field} field */
export const flush = (field) => waiting.get(field)?.show();

/** The whole number in a field. If there is none, or none yet, the page says so. @param {Field} field @param {Phrase} expected @param {Host} host */
export function integerIn(field, expected, host) {
  const { value } = field;
  const number = typedInteger(value);
  if (number !== null) return number;
  if (startsInteger(value)) host.refuse(() => _("the number is not finished"), field, true);
  else host.refuse(() => found(value.trim(), expected).describe(), field);
  return null;
}

/** The grid's size in a field, unless the page refuses it. @param {Field} field @param {string} name @param {Host} host */
export function sizeIn(field, name, host) {
  const number = integerIn(field, () => _("the size: a whole number, 1 or more"), host);
  if (number === null) return null;
  const size = caught(BadInput, () => readSize(String(number), undefined, Infinity));
  const excess = size instanceof BadInput ? null : sizeExcess(name, size, host.data.limits);
  const outcome = excess ? tooLarge(host.data.task, excess) : size;
  if (!(outcome instanceof BadInput)) return outcome;
  host.refuse(() => outcome.describe(), field);
  return null;
}

/** A field for the grid's size. @param {string} name @param {Host} host @param {(size: number) => void} resize */
export function sizeField(name, host, resize) {
  const field = lineField("size", "numeric");
  field.oninput = () => {
    const size = sizeIn(field, name, host);
    if (size !== null) resize(size);
  };
  return field;
}
