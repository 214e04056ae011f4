// Whole numbers as people type them in a field, which includes every way that the page prints one.

import { separators } from "./language.js";

export const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Ways in which the start of a number can go on. */
const ENDINGS = ["0", "00", "000"];

/** `−1,000` (`1.000` in Romanian), `1e18`, `10^18` or `2.5·10⁹`; null for anything else. @param {string} text */
export function typedInteger(text) {
  const [group, decimal] = separators();
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(
      /[⁰¹²³⁴-⁹]+$/,
      (power) => `^${[...power].map((d) => SUPERSCRIPTS.indexOf(d)).join("")}`,
    )
    .replace(/[·*×]10\^/, "e")
    .replace(/^([-+]?)10\^/, "$11e");
  const [, sign, whole, fraction = "", exponent = "0"] =
    new RegExp(
      `^([-+]?)(\\d+|[1-9]\\d{0,2}(?:[\\s${group}]\\d{3})+)(?:(?:[.${decimal}](\\d+))?e(\\d{1,3}))?$`,
      "i",
    ).exec(plain) ?? [];
  const zeros = Number(exponent) - fraction.length;
  if (!whole || zeros < 0) return null;
  return BigInt(sign + whole.replace(/\D/g, "") + fraction + "0".repeat(zeros));
}

/** Whether more typing could make this a number, as with "", "-" and "1,0". @param {string} text */
export const startsInteger = (text) =>
  ENDINGS.some((ending) => typedInteger(text + ending) !== null);
