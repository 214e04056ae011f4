// Messages in the language in use, from the catalogues that Python puts in the page.
//
// A message is an English template with named places. Babel finds only literal templates, and none
// in a call that stands inside another such call.

/** @typedef {Record<string, string | number | bigint>} Values */

let spoken = "en";
/** @type {Record<string, string[]>} */
let catalogue = {};
let plurals = new Intl.PluralRules(spoken);
let numbers = new Intl.NumberFormat(spoken);

/** @type {(language: string, catalogues: Data["catalogues"]) => void} */
export const speak = (language, catalogues) => {
  spoken = language;
  catalogue = catalogues[language];
  plurals = new Intl.PluralRules(language);
  numbers = new Intl.NumberFormat(language);
};

/** Hungarian's article "a" is "az" before a vowel, as in the numbers egy, öt and ezer. */
const VOWEL_FIRST = /^[^\p{L}\d]*([aáeéiíoóöőuúüű]|5|1(\s?\d{3})*(?!\s?\d))/iu;
const ARTICLE = /(?<!\p{L})a(?= [`„]?\{(\w+))/giu;

/** A place with no value is left as it is. @type {(template: string, values: Values) => string} */
export const filled = (template, values) =>
  template
    .replace(ARTICLE, (article, name) =>
      spoken === "hu" && VOWEL_FIRST.test(String(values[name] ?? "")) ? `${article}z` : article,
    )
    .replace(/\{(\w+)\}/g, (place, name) => String(values[name] ?? place));

/** @type {(template: string, values?: Values) => string} */
export const _ = (template, values = {}) => filled(catalogue[template]?.[0] ?? template, values);

/**
 * As `_`, in the form that suits the count, which fills the place `{n}`.
 * @type {(one: string, many: string, count: number, values?: Values) => string}
 */
export const ngettext = (one, many, count, values = {}) => {
  const forms = catalogue[one] ?? [one, many];
  const index = ["one", "few"].indexOf(plurals.select(count));
  return filled(forms.at(index) ?? many, { n: count, ...values });
};

/** @type {(integer: number | bigint) => string} */
export const grouped = (integer) => numbers.format(integer);

/** The marks that `grouped` puts between thousands and before a fraction. */
export function separators() {
  const parts = numbers.formatToParts(1_000_000.5);
  return ["group", "decimal"].map((kind) => parts.find(({ type }) => type === kind)?.value ?? "");
}

/** "a, b and c". @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat(spoken === "en" ? "en-GB" : spoken).format(items);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A remark worded for the terminal, with a capital and a full stop. @param {string} remark */
export const sentence = (remark) => `${capitalised(remark)}.`;
