// sablon's input and output, as `gridwright.tasks.sablon.format` reads and writes them.

import { counted } from "../shared/counts.js";
import { BadInput, caught } from "../shared/errors.js";
import { inRows, range } from "../shared/grid.js";
import {
  emptyInput,
  extraRow,
  found,
  isInteger,
  MOST_TITLE_LINES,
  noteTitle,
  numbered,
  readSize,
  tooFewRows,
  unexpected,
  wrongLength,
} from "../shared/header.js";
import { _ } from "../shared/language.js";
import { fileOf, lengthOf, stripEnd } from "../shared/text.js";

/**
 * @typedef {object} Problem
 * @property {number} size
 * @property {string[]} message Its characters, without trailing blanks.
 * @property {string[]} paper The text's characters, row after row.
 * @property {number[]} paddedLines The lines whose rows were short and got spaces.
 */
/** @typedef {{ problem: Problem, title: Line[], sizeLine: number }} Reading */

const LARGEST_SIZE = 1000;
const BLANKS = " \t";

/** @param {Line} line */
const isFilled = (line) => /[^ \t]/.test(line.text);

/**
 * The message and the rows may be all digits, so each line that could be N is tried as N.
 * @param {string[]} texts @param {Note} note @param {number} firstLine
 */
export function read(texts, note, firstLine) {
  const lines = numbered(texts);
  const candidates = sizeLines(lines.filter(isFilled).slice(0, MOST_TITLE_LINES + 2));
  const tries = candidates.map((line) => caught(BadInput, () => reading(lines, line)));
  const readings = tries.flatMap((outcome) => (outcome instanceof BadInput ? [] : [outcome]));
  if (!readings.length) throw tries[0];
  const [best, rival] = readings.sort((one, other) => layoutPenalty(one) - layoutPenalty(other));
  if (rival && layoutPenalty(rival) === layoutPenalty(best))
    throw new BadInput(
      () =>
        _(
          "either this line or line {line} could be the size N: put the message on line 1 and N on line 2",
          { line: rival.sizeLine },
        ),
      best.sizeLine,
    );
  noteTitle(best.title, note);
  const paddedLines = best.problem.paddedLines.map((line) => line - firstLine + 1);
  return { ...best.problem, paddedLines };
}

/** @type {(message: string[], paper: string[], size: number) => string} */
export const writeInput = (message, paper, size) =>
  fileOf([message.join(""), size, ...rowsOf(paper, size)]);

/** @type {(paper: string[], size: number) => string[]} */
export const rowsOf = (paper, size) => inRows(paper, size).map((row) => row.join(""));

/** @param {Cell[]} holes @param {number} size */
export function writeGrille(holes, size) {
  const open = new Set(holes);
  return fileOf(
    rowsOf(
      range(size * size).map((cell) => (open.has(cell) ? "O" : "X")),
      size,
    ),
  );
}

/** How far the file, read this way, is from the statement's layout. @param {Reading} reading */
function layoutPenalty({ problem: { message, paper, paddedLines }, title, sizeLine }) {
  const oddMessage = message.length % 4 !== 0 || message.length > paper.length;
  const signs = [oddMessage, paddedLines.length > 0, title.length, sizeLine !== 2];
  return signs.map(Number).reduce((rank, sign) => 10 * rank + sign);
}

/** Which of the first lines that are not blank could be N, the likeliest first. @param {Line[]} top */
function sizeLines(top) {
  if (!top.length) throw emptyInput(() => _("the message and then the size N"));
  const numbers = range(top.length).filter((index) => isInteger(top[index].text.trim()));
  if (!numbers.length && top.length === 1)
    throw new BadInput(
      () => _("the input ends here, expected a line with the size N"),
      top[0].number,
    );
  if (!numbers.length)
    throw unexpected(top[1], () => _("the size N on the line after the message"));
  // Above N, only the message and the first line of a title may be numbers.
  const possible = numbers.filter((at) => numbers.every((other) => !other || other >= at - 1));
  return possible.sort((a, b) => Number(a !== 1) - Number(b !== 1)).map((index) => top[index]);
}

/** @param {Line[]} lines @param {Line} sizeLine @returns {Reading} */
function reading(lines, sizeLine) {
  const size = readSize(sizeLine.text.trim(), sizeLine.number, LARGEST_SIZE);
  const title = lines.slice(0, sizeLine.number - 1).filter(isFilled);
  const messageLine = title.pop();
  const message = messageLine ? characters(messageLine) : [];
  const rows = rowLines(lines.slice(sizeLine.number), size, sizeLine.number);
  const paddedLines = rows.filter((row) => lengthOf(row.text) < size).map((row) => row.number);
  const paper = rows.flatMap((row) => readRow(row, size));
  return { problem: { size, message, paper, paddedLines }, title, sizeLine: sizeLine.number };
}

/**
 * Which of the lines after N are its rows: a blank one may be a row or only a gap.
 * @param {Line[]} body @param {number} size @param {number} sizeLine
 */
function rowLines(body, size, sizeLine) {
  const filled = body.filter(isFilled);
  if (filled.length > size) throw extraRow(filled[size], size);
  if (body.length < size) throw tooFewRows(body.length, size, sizeLine + body.length);
  const typedOut = body.filter((line) => isFilled(line) || line.text.length >= size);
  const exact = [filled, typedOut].find((rows) => rows.length === size);
  if (exact) return exact;
  if (filled.every((line) => line.number <= sizeLine + size)) return body.slice(0, size);
  const gaps = body.filter((line, at) => !isFilled(line) && (!at || isFilled(body[at - 1])));
  const gap = gaps[0].number;
  if (gaps.length > 1)
    throw new BadInput(
      () => _("cannot tell which blank lines are rows: remove those that are not"),
      gap,
    );
  return body.filter(({ number }) => number < gap || number >= gap + body.length - size);
}

/** @param {Line} line @param {number} size */
function readRow(line, size) {
  const row = characters(line);
  if (row.length > size)
    throw wrongLength(
      line.number,
      () => counted.characters(row.length),
      size,
      row.findIndex((character, at) => at >= size && character !== " ") + 1,
    );
  if (lengthOf(line.text) < size && stripEnd(line.text, BLANKS).includes("\t"))
    throw new BadInput(
      () => _("found a tab in a short row, expected the spaces that it stands for"),
      line.number,
      [...line.text].indexOf("\t") + 1,
    );
  return padded(row, size);
}

/** @type {(characters: string[], length: number) => string[]} */
export const padded = (characters, length) => range(length).map((at) => characters[at] ?? " ");

/** The line without its trailing blanks, and with a space for each tab. @param {Line} line */
function characters(line) {
  const all = [...stripEnd(line.text, BLANKS).replaceAll("\t", " ")];
  const control = all.findIndex((character) => /\p{Cc}/u.test(character));
  if (control < 0) return all;
  throw found(
    all[control],
    () => _("a letter, digit, punctuation mark or space"),
    line.number,
    control + 1,
  );
}
