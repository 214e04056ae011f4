// What makes a grille right, as `gridwright.tasks.sablon.rules` and `verdicts` have it.

import { counted } from "../shared/counts.js";
import { Fault } from "../shared/errors.js";
import { place } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { outputGrid } from "../shared/referee.js";
import { quote } from "../shared/text.js";
import { padded } from "./format.js";
import { Puzzle } from "./puzzle.js";

/** @typedef {import("./solving.js").Solution} Solution */

/** @type {(output: string, size: number) => Cell[]} */
export const readHoles = (output, size) =>
  outputGrid(output, size, "OX", () => _("'O' (a hole) or 'X'")).flatMap((mark, cell) =>
    mark === "O" ? [cell] : [],
  );

/** Throws `Fault` if some cell would show twice. @param {Puzzle} puzzle @param {Cell[]} holes */
export function checkOrbits({ size, centre, orbits }, holes) {
  /** @type {Map<Cell, Cell>} */
  const owners = new Map();
  for (const cell of holes) {
    if (cell === centre)
      throw new Fault(
        () => _("the hole at {place} shows the centre four times", { place: place(cell, size) }),
        cell,
      );
    const first = owners.get(orbits[cell]);
    if (first !== undefined)
      throw new Fault(
        () =>
          _("the holes at {first} and {second} show the same cells", {
            first: place(first, size),
            second: place(cell, size),
          }),
        cell,
      );
    owners.set(orbits[cell], cell);
  }
}

/** Throws `Fault` unless the holes, in order, are a right answer. @param {Solution} solution @param {Cell[]} holes */
export function checkHoles({ problem: { message, paper, size }, puzzle, misfit }, holes) {
  checkOrbits(puzzle, holes);
  // If the solver had to ignore case or add spaces, this grille may do the same.
  if (!misfit && puzzle.isReadBy(holes)) return;
  const exact = new Puzzle(padded(message, 4 * Math.ceil(message.length / 4)), paper, size);
  if (holes.length !== exact.holeCount)
    throw new Fault(() =>
      _("the grille has {holes}; a message of {length} needs {needed}", {
        holes: counted.holes(holes.length),
        length: counted.characters(exact.message.length),
        needed: exact.holeCount,
      }),
    );
  const hole = holes.findIndex((cell, hole) => exact.labels[cell] !== exact.needs[hole]);
  const cell = holes[hole];
  throw new Fault(
    () =>
      _("hole {hole}, at {place}, shows {found} as the paper turns; the message needs {needed}", {
        hole: hole + 1,
        place: place(cell, size),
        found: quote(exact.labels[cell]),
        needed: quote(exact.needs[hole]),
      }),
    cell,
  );
}
