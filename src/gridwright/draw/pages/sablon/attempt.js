// A pupil's own grille.

import { Attempt } from "../shared/attempt.js";
import { Fault } from "../shared/errors.js";
import { place } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { quote } from "../shared/text.js";
import { checkGrille, checkOrbits, columnsOf } from "./rules.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */

/** The marks are the holes, in reading order. @extends {Attempt<Cell[]>} */
export class Punching extends Attempt {
  /** The paper's quarter turns. */
  turns = 0;

  /** @param {import("./solving.js").Solution} solution */
  constructor(solution) {
    super([], (holes) => {
      if (holes.length < solution.puzzle.holeCount) checkUnfinished(solution.puzzle, holes);
      checkGrille(solution.puzzle, holes);
      return () => _("this grille reads the message, and no cell shows twice");
    });
    this.solution = solution;
  }

  /** Punch a hole, or mend one. @param {Cell} cell */
  toggle(cell) {
    const others = this.marks.filter((hole) => hole !== cell);
    const mended = others.length < this.marks.length;
    this.edits.push(mended ? others : [...others, cell].sort((a, b) => a - b));
  }

  /** @override */
  clear() {
    super.clear();
    this.turns = 0;
  }
}

/** Throws `Fault` at a hole that is wrong whatever others are added. @param {Puzzle} puzzle @param {Cell[]} holes */
function checkUnfinished(puzzle, holes) {
  const { labels, needs, size } = puzzle;
  const columns = columnsOf(puzzle, holes);
  checkOrbits(puzzle, holes, columns);
  const cell = holes.find((_cell, hole) => !columns.has(hole));
  if (cell === undefined) return;
  throw new Fault(() => {
    const values = { place: place(cell, size), found: quote(labels[cell]) };
    return needs.includes(labels[cell])
      ? _("the hole at {place} shows {found}, which the message does not need there", values)
      : _(
          "the hole at {place} shows {found} as the paper turns, and no column of the message has that",
          values,
        );
  }, cell);
}
