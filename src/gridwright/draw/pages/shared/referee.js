// A program's output, as `gridwright.tasks.referee` reads it.

import { counted } from "./counts.js";
import { caught, Fault } from "./errors.js";
import { place } from "./grid.js";
import { _ } from "./language.js";
import { quote, stripEnd } from "./text.js";

/** The lines, less a byte-order mark and the blanks that end them. @param {string} output */
export function outputLines(output) {
  const text = stripEnd(output.replace(/^\ufeff/, ""), " \t\r\n");
  if (!text) throw new Fault(() => _("the output is empty"));
  const lines = text.split("\n").flatMap((piece) => stripEnd(piece, " \t\r").split("\r"));
  return lines.map((line) => stripEnd(line, " \t"));
}

/**
 * The cells of an output that is `size` rows of `size` symbols.
 * @param {string} output @param {number} size @param {string} symbols @param {Phrase} allowed
 */
export function outputGrid(output, size, symbols, allowed) {
  const rows = outputLines(output);
  for (const [index, row] of rows.slice(0, size).entries()) {
    const cells = [...row];
    const col = cells.findIndex((symbol) => !symbols.includes(symbol));
    if (col >= 0) {
      const width = cells.length;
      throw new Fault(() =>
        _("{place} is {found}, expected {expected}", {
          place: place(index * width + col, width),
          found: quote(cells[col]),
          expected: allowed(),
        }),
      );
    }
    if (row.length !== size)
      throw wrongRow(
        index + 1,
        () => counted.cells(row.length),
        () => String(size),
      );
  }
  if (rows.length !== size)
    throw new Fault(() =>
      _("the output has {found}, expected {size}", { found: counted.rows(rows.length), size }),
    );
  return [...rows.join("")];
}

/** A fault in a row of an output, counted from 1. @type {(row: number, found: Phrase, expected: Phrase) => Fault} */
const wrongRow = (row, found, expected) =>
  new Fault(() =>
    _("row {row} has {found}, expected {expected}", { row, found: found(), expected: expected() }),
  );

/** The verdict of a check that throws `Fault`, or gives its praise. @type {(check: () => Phrase) => Verdict} */
export const verdictOf = (check) => {
  const outcome = caught(Fault, check);
  if (outcome instanceof Fault) return { right: false, reason: outcome.reason, cell: outcome.cell };
  return { right: true, reason: outcome };
};
