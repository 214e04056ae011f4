// life's input and output, as `gridwright.tasks.life.format` reads and writes them.

import { counted } from "../shared/counts.js";
import { BadInput } from "../shared/errors.js";
import { range } from "../shared/grid.js";
import {
  extraRow,
  found,
  isInteger,
  isTitle,
  MOST_TITLE_LINES,
  noteTitle,
  numbered,
  readSize,
  splitTitle,
  tooFewRows,
  unexpected,
  wrongLength,
} from "../shared/header.js";
import { _ } from "../shared/language.js";
import { fileOf } from "../shared/text.js";
import { Dish } from "./dish.js";

/** @typedef {{ dish: Dish, steps: bigint }} Problem */

const LARGEST_SIZE = 32768;
const PATTERN_FILE = /^\s*(x\s*=\s*\d+\s*,|#Life 1\.0|#CXRLE|\[M2\]|!Name)/i;
const FOREIGN = /[^oxOX \t]/u;

export const allowedCells = () => _("'o' (empty) or 'x' (alive)");
export const theSteps = () => _("the number of steps I: a whole number, 0 or more");

/** @param {string[]} texts @param {Note} note @returns {Problem} */
export function read(texts, note) {
  const filled = numbered(texts).filter((line) => line.text.trim());
  const top = filled
    .slice(0, MOST_TITLE_LINES + 1)
    .find((line) => !isTitle(line) || PATTERN_FILE.test(line.text));
  if (top && isTitle(top))
    throw unexpected(top, () => _("the size n; for a pattern file, use `gridwright life run`"));
  const [title, [first, ...body]] = splitTitle(filled, () => _("the size n"));
  const [sizeWord] = first.text.trim().split(/\s/, 1);
  const rest = first.text.trim().slice(sizeWord.length);
  const stepsLine = rest ? { number: first.number, text: rest } : body.shift();
  // Only one number stands above the rows, so what passed for a title may be a mistyped size.
  if (title.length && stepsLine && !FOREIGN.test(stepsLine.text))
    throw unexpected(title[title.length - 1], () => _("the size n and then the number of steps I"));
  const size = readSize(sizeWord, first.number, LARGEST_SIZE);
  if (!stepsLine)
    throw new BadInput(
      () => _("the input ends after the size, expected {expected}", { expected: theSteps() }),
      first.number,
    );
  const word = stepsLine.text.trim();
  if (!isInteger(word) || BigInt(word) < 0) throw unexpected(stepsLine, theSteps);
  const cells = body
    .slice(0, size)
    .map((line) => readRow(line, size))
    .join("");
  if (body.length > size) throw extraRow(body[size], size);
  if (body.length < size) throw tooFewRows(body.length, size, (body.at(-1) ?? stepsLine).number);
  noteTitle(title, note);
  return { dish: Dish.from(size, (cell) => cells[cell] === "x"), steps: BigInt(word) };
}

/** @param {Line} line @param {number} size */
function readRow({ number, text }, size) {
  const foreign = FOREIGN.exec(text);
  if (foreign) throw found(foreign[0], allowedCells, number, foreign.index + 1);
  const row = text.replace(/[ \t]/g, "").toLowerCase();
  if (row.length === size) return row;
  throw wrongLength(number, () => counted.cells(row.length), size);
}

/** @param {Dish} dish */
export function writeDish(dish) {
  const lines = range(dish.size);
  return fileOf(lines.map((row) => lines.map((col) => "ox"[dish.at(row, col)]).join("")));
}

/** @type {(dish: Dish, steps: bigint) => string} */
export const writeInput = (dish, steps) => fileOf([dish.size, steps]) + writeDish(dish);
