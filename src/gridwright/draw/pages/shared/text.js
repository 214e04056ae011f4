// Text as `gridwright.text` reads and quotes it.

import { BadInput } from "./errors.js";
import { _, listed } from "./language.js";

const MOST_LISTED = 6;
const LONGEST_QUOTE = 30;
/** @type {Record<string, string>} */
const ESCAPES = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/** With LF line ends, in NFC, with plain spaces and no zero-width characters. @param {string} text */
export const tidy = (text) =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[\u00a0\u2007\u202f]/g, " ")
    .replace(/[\u200b-\u200f\u2060\ufeff]/g, "")
    .normalize("NFC");

/** The tidied lines, without their ends. @param {string} text */
export function linesOf(text) {
  const lines = tidy(stripEnd(text, "\x1a")).split("\n");
  return lines.at(-1) ? lines : lines.slice(0, -1);
}

/** A file that holds these lines. @param {(string | number | bigint)[]} lines */
export const fileOf = (lines) => `${lines.join("\n")}\n`;

/** The text of a file in UTF-8, or in UTF-16 with a byte-order mark. @param {Uint8Array} bytes */
export function decode(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const text = new TextDecoder(encoding).decode(bytes);
  const line = linesOf(text).findIndex((line) => line.includes("\ufffd") || line.includes("\0"));
  if (line < 0) return text;
  throw new BadInput(() => _("this is not text: save the file as plain text in UTF-8"), line + 1);
}

/** Python's `rstrip`. A regular expression that ends in `+$` would take quadratic time. @type {(text: string, any: string) => string} */
export const stripEnd = (text, any) => {
  let end = text.length;
  while (end && any.includes(text[end - 1])) end--;
  return text.slice(0, end);
};

/** In code points, as Python counts. @param {string} text */
export const lengthOf = (text) => [...text].length;

/** @param {string} character */
function escaped(character) {
  const code = character.codePointAt(0) ?? 0;
  const [letter, digits] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(digits, "0")}`;
}

/** A user's text in a message: quoted, short, and with controls escaped. @param {string} text */
export function quote(text) {
  const all = [...text];
  const short =
    all.length > LONGEST_QUOTE ? `${all.slice(0, LONGEST_QUOTE - 3).join("")}...` : text;
  const plain = short.replace(/(?! )[\\\p{C}\p{Z}]/gu, escaped);
  if (plain.includes("'") && !plain.includes('"')) return `"${plain}"`;
  return `'${plain.replaceAll("'", "\\'")}'`;
}

/** "3, 4 and 9"; of a long list, the start and how many more there are. @param {number[]} numbers */
export function someOf(numbers) {
  const words = numbers.slice(0, MOST_LISTED).map(String);
  const count = numbers.length - MOST_LISTED;
  return listed(count > 0 ? [...words, _("{count} more", { count })] : words);
}
