// What makes a grille right, as `gridwright.tasks.sablon.rules` and `verdicts` have it.

import { counted } from "../shared/counts.js";
import { Fault } from "../shared/errors.js";
import { place, range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { outputGrid } from "../shared/referee.js";
import { quote } from "../shared/text.js";
import { align } from "./alignment.js";
import { padded } from "./format.js";
import { Puzzle } from "./puzzle.js";

/** @typedef {import("./solving.js").Solution} Solution */

/** @type {(output: string, size: number) => Cell[]} */
export const readHoles = (output, size) =>
  outputGrid(output, size, "OX", () => _("'O' (a hole) or 'X'")).flatMap((mark, cell) =>
    mark === "O" ? [cell] : [],
  );

/** For each right hole, its column of the message. Letter case is blamed last. @param {Puzzle} puzzle @param {Cell[]} holes */
export function columnsOf({ labels, needs }, holes) {
  const shown = holes.map((cell) => labels[cell]);
  const [lowerShown, lowerNeeds] = [shown, needs].map((all) => all.map((one) => one.toLowerCase()));
  const columns = align(lowerShown, lowerNeeds);
  return columns.size < holes.length ? columns : align(shown, needs);
}

/** Throws `Fault` if a cell shows twice. Of two holes, one without a column is blamed. @param {Puzzle} puzzle @param {Cell[]} holes @param {Map<number, number>} columns */
export function checkOrbits({ size, centre, orbits }, holes, columns) {
  /** @type {Map<Cell, number>} */
  const owners = new Map();
  for (const [hole, cell] of holes.entries()) {
    if (cell === centre)
      throw new Fault(
        () => _("the hole at {place} shows the centre four times", { place: place(cell, size) }),
        cell,
      );
    const owner = owners.get(orbits[cell]);
    owners.set(orbits[cell], hole);
    if (owner === undefined) continue;
    if (columns.has(owner) === columns.has(hole))
      throw new Fault(
        () =>
          _("the holes at {first} and {second} show the same cells", {
            first: place(holes[owner], size),
            second: place(cell, size),
          }),
        cell,
      );
    const [wrong, other] = columns.has(owner) ? [cell, holes[owner]] : [holes[owner], cell];
    throw new Fault(
      () =>
        _("the hole at {place} shows the same cells as the one at {other}", {
          place: place(wrong, size),
          other: place(other, size),
        }),
      wrong,
    );
  }
}

/** Throws `Fault` unless the holes, in order, read the puzzle's message. @param {Puzzle} puzzle @param {Cell[]} holes */
export function checkGrille(puzzle, holes) {
  const { size, holeCount, labels, needs, message } = puzzle;
  const columns = columnsOf(puzzle, holes);
  checkOrbits(puzzle, holes, columns);
  const wrong = holes.findIndex((_cell, hole) => !columns.has(hole));
  const cell = holes[wrong];
  if (holes.length !== holeCount)
    throw new Fault(
      () =>
        _("the grille has {holes}; a message of {length} needs {needed}", {
          holes: counted.holes(holes.length),
          length: counted.characters(message.length),
          needed: holeCount,
        }),
      cell,
    );
  if (wrong < 0) return;
  const met = new Set(columns.values());
  const unmet = range(holeCount).findIndex((column) => !met.has(column));
  throw new Fault(() => {
    const values = {
      hole: unmet + 1,
      place: place(cell, size),
      found: quote(labels[cell]),
      needed: quote(needs[unmet]),
    };
    return wrong === unmet
      ? _(
          "hole {hole}, at {place}, shows {found} as the paper turns; the message needs {needed}",
          values,
        )
      : _(
          "the hole at {place} shows {found} as the paper turns, which the message does not need there; hole {hole} must show {needed}",
          values,
        );
  }, cell);
}

/** As `check` judges a program's holes. @param {Solution} solution @param {Cell[]} holes */
export function checkOutput({ problem: { message, paper, size }, puzzle, misfit }, holes) {
  const exact = padded(message, 4 * Math.ceil(message.length / 4));
  // If the solver had to ignore case or add spaces, this grille may do the same.
  checkGrille(!misfit && puzzle.isReadBy(holes) ? puzzle : new Puzzle(exact, paper, size), holes);
}
