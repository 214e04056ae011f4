// cifru's input and output, as `gridwright.tasks.cifru.format` reads and writes them.

import { counted } from "../shared/counts.js";
import { BadInput, caught } from "../shared/errors.js";
import { inRows } from "../shared/grid.js";
import {
  extraRow,
  found,
  isInteger,
  noteTitle,
  numbered,
  readSize,
  splitTitle,
  tooFewRows,
  unexpected,
  wrongLength,
} from "../shared/header.js";
import { _ } from "../shared/language.js";
import { fileOf, stripEnd } from "../shared/text.js";
import { Lock } from "./lock.js";

const LARGEST_SIZE = 5000;
const SEPARATORS = " \t;,";
const WORDS = /[^ \t;,]+/g;
const QUOTED = /(?<![^ \t;,])"( *(?:[-+]?[0-9]+ *|[-+] *)?)"(?![^ \t;,])/g;
const DECIMAL = /(?<![^ \t;,])([-+]?[0-9]+)(?:\.([0-9]+))?(?:[eE]\+?([0-9]{1,3}))?(?![^ \t;,])/g;
const EMPTY_CELL = /(?:^|[;,])[ \t]*[;,]/;
const UNFILLED_CELL = /(?:^|[\t;,]) *(?:\t|$)/;
const OTHER_SEPARATOR = /;|[0-9][ \t]+[-+0-9]/;

/** @param {string[]} texts @param {Note} note */
export function read(texts, note) {
  const filled = numbered(texts.map(plain)).filter((line) => stripEnd(line.text, SEPARATORS));
  const [title, [first, ...body]] = splitTitle(filled, () => _("a line with the size N"));
  const header = stripEnd(first.text, SEPARATORS).replace(/^[ \t;,]+/, "");
  const [sizeWord] = header.split(/[ \t;,]/, 1);
  // The numbers may start on the size's line. If they don't add up, the size is missing.
  const rest = header.slice(sizeWord.length + 1);
  const lines = rest ? [{ number: first.number, text: rest }, ...body] : body;
  const lock = caught(BadInput, () =>
    readLock(readSize(sizeWord, first.number, LARGEST_SIZE), first, lines),
  );
  if (lock instanceof BadInput)
    throw rest ? unexpected(title.at(-1) ?? first, () => _("a line with the size N alone")) : lock;
  noteTitle(title, note);
  return lock;
}

/** A first line and a grid, as input and output both are. @type {(first: number | bigint, numbers: bigint[], size: number) => string} */
export const write = (first, numbers, size) =>
  fileOf([first, ...inRows(numbers, size).map((row) => row.join(" "))]);

/** The line with a spreadsheet's numbers in plain digits. Columns stay where they were. @param {string} line */
function plain(line) {
  const text = line.replaceAll("−", "-").replace(QUOTED, " $1 ");
  return /[.eE]/.test(text) ? text.replace(DECIMAL, asInteger) : text;
}

/** `5.0` and `1.20e+02`, but not `1.000`, which may be a thousand. @param {string} number @param {string} whole */
function asInteger(number, whole, fraction = "", exponent = "") {
  const shift = Number(exponent);
  const inexact = shift > fraction.length || /[1-9]/.test(fraction.slice(shift));
  if (inexact || (fraction === "000" && !exponent)) return number;
  return (whole + fraction.slice(0, shift)).padEnd(number.length);
}

/** N rows of N numbers, or N² numbers on any other number of lines. @param {number} size @param {Line} sizeLine @param {Line[]} lines */
function readLock(size, sizeLine, lines) {
  /** @type {bigint[]} */
  const numbers = [];
  const watchCommas = commaWatch();
  /** @type {BadInput | undefined} */
  let uneven;
  for (const [rows, line] of lines.entries()) {
    if (numbers.length >= size * size) throw uneven && rows < size ? uneven : extraRow(line, rows);
    watchCommas(line);
    const row = readNumbers(line);
    for (const number of row) numbers.push(number);
    if (row.length !== size) uneven ??= unevenRow(line, row.length, size);
  }
  if (numbers.length === size * size && !(uneven && lines.length === size))
    return new Lock(size, numbers);
  if (!uneven) throw tooFewRows(lines.length, size, (lines.at(-1) ?? sizeLine).number);
  if (lines.length === size) throw uneven;
  const { reason, line, column } = uneven;
  const values = { all: size * size, found: numbers.length };
  throw new BadInput(
    () => _("{reason} (or {all} in all, but there are {found})", { ...values, reason: reason() }),
    line,
    column,
  );
}

/** @param {Line} line */
function readNumbers({ number, text }) {
  const words = text.match(WORDS) ?? [];
  const empty = !/[^-+0-9 \t;,]/.test(text) && EMPTY_CELL.exec(stripEnd(text, SEPARATORS));
  if (empty) throw emptyCell(number, empty);
  if (words.every(isInteger)) return words.map(BigInt);
  const [word] = [...text.matchAll(WORDS)].filter(([word]) => !isInteger(word));
  throw found(word[0], () => _("a whole number"), number, word.index + 1);
}

/** Refuses commas beside another separator: `1,250` may then be one number or two. */
function commaWatch() {
  /** @type {[number, number] | undefined} */
  let comma;
  let other = false;
  return (/** @type {Line} */ line) => {
    const text = stripEnd(line.text, SEPARATORS);
    if (text.includes(",")) comma ??= [line.number, text.indexOf(",") + 1];
    other ||= OTHER_SEPARATOR.test(text);
    if (comma && other)
      throw new BadInput(
        () =>
          _(
            "found ',' as well as other separators, expected whole numbers with no decimal comma or thousands mark",
          ),
        ...comma,
      );
  };
}

/** @type {(line: number, gap: RegExpExecArray) => BadInput} */
const emptyCell = (line, gap) =>
  new BadInput(
    () => _("found an empty cell, expected a whole number"),
    line,
    gap.index + gap[0].length,
  );

/** @param {Line} line @param {number} count @param {number} size */
function unevenRow(line, count, size) {
  // Spare tabs, or a separator at the end, mark an empty cell only when the row is short.
  const empty = count < size && UNFILLED_CELL.exec(line.text);
  if (empty) return emptyCell(line.number, empty);
  return wrongLength(line.number, () => counted.numbers(count), size);
}
