// Solving sablon as typed: the message may have lost its last spaces, or be in another case.

import { _, ngettext } from "../shared/language.js";
import { lengthOf, someOf } from "../shared/text.js";
import { ready } from "../shared/work.js";
import { padded } from "./format.js";
import { findMisfit } from "./misfit.js";
import { Puzzle } from "./puzzle.js";
import { findGrille } from "./search.js";

/** @typedef {import("./format.js").Problem} Problem */
/**
 * @typedef {object} Solution
 * @property {Problem} problem
 * @property {Puzzle} puzzle What was matched: padded and, if `folded`, in one case.
 * @property {boolean} folded
 * @property {Cell[]} holes
 * @property {import("./misfit.js").Misfit | null} misfit
 */

/**
 * @param {Problem} problem @param {Note} note
 * @param {unknown} known Python's holes, or none if no grille fits. It spares the search.
 * @returns {Work<Solution>}
 */
export function* solve(problem, note, known) {
  const given = /** @type {{ holes: Cell[] | null } | null} */ (known);
  /** @type {typeof findGrille} */
  const find = given
    ? (puzzle) => ready(given.holes && puzzle.isReadBy(given.holes) ? given.holes : null)
    : findGrille;
  const inCapitals = inOneCase(problem);
  for (const spelling of new Set([problem, inCapitals])) {
    for (const puzzle of paddings(spelling)) {
      const holes = yield* find(puzzle);
      if (!holes) continue;
      const solution = { problem, puzzle, folded: spelling !== problem, holes, misfit: null };
      noteAdjustments(solution, note);
      return solution;
    }
  }
  const [puzzle] = paddings(inCapitals);
  return {
    problem,
    puzzle,
    folded: inCapitals !== problem,
    holes: [],
    misfit: yield* findMisfit(puzzle),
  };
}

/** @param {Problem} problem */
const shortLines = ({ paddedLines }) => {
  const lines = someOf(paddedLines);
  return paddedLines.length === 1 ? _("line {lines}", { lines }) : _("lines {lines}", { lines });
};

/** @param {Problem} problem @param {Phrase} misfit */
export function failure(problem, misfit) {
  const reason = _("no grille fits: {reason}", { reason: misfit() });
  if (!problem.paddedLines.length) return reason;
  return _("{reason}; a likely cause: {lines}, too short and padded with spaces", {
    reason,
    lines: shortLines(problem),
  });
}

/** @param {Solution} solution @param {Note} note */
function noteAdjustments({ problem, puzzle, folded }, note) {
  if (folded) note(() => _("no grille fits letter for letter; this one fits if case is ignored"));
  if (!problem.message.length)
    note(() => _("found no message above the size N, so the grille has no holes"));
  if (problem.paddedLines.length)
    note(() => _("padded the short {lines} with spaces", { lines: shortLines(problem) }));
  const added = puzzle.message.length - problem.message.length;
  if (added)
    note(() =>
      ngettext("padded the message with {n} space", "padded the message with {n} spaces", added),
    );
}

/** One character for all cases of a letter, even where its capital takes two. @param {string} letter */
const capital = (letter) =>
  [letter.toLowerCase().toUpperCase(), letter.toLowerCase()].find((form) => lengthOf(form) === 1) ??
  letter;

/** The problem in capitals, or the very same one if no two letters differ only by case. @param {Problem} problem */
function inOneCase(problem) {
  const alphabet = [...new Set([...problem.message, ...problem.paper])];
  if (new Set(alphabet.map(capital)).size === alphabet.length) return problem;
  return { ...problem, message: problem.message.map(capital), paper: problem.paper.map(capital) };
}

/**
 * The message with the fewest spaces that make it a multiple of 4; then with further groups of
 * four, where the text has what each hole needs.
 * @param {Problem} problem
 */
function* paddings({ message, paper, size }) {
  const fewest = Math.ceil(message.length / 4);
  const shortest = new Puzzle(padded(message, 4 * fewest), paper, size);
  yield shortest;
  /** @param {string[]} text */
  const spaces = (text) => text.filter((character) => character === " ").length;
  const spare = Math.floor((spaces(paper) - spaces(shortest.message)) / 4);
  const most = Math.min(fewest + spare, 4 * fewest, shortest.orbitCount);
  const available = new Set(shortest.labels);
  const longest = padded(message, 4 * most);
  /** @type {(hole: number, count: number) => string} */
  const need = (hole, count) =>
    [0, 1, 2, 3].map((reading) => longest[reading * count + hole]).join("");
  for (let count = fewest + 1; count <= most; count++) {
    let hole = 0;
    while (hole < count && available.has(need(hole, count))) hole++;
    if (hole === count) yield new Puzzle(longest.slice(0, 4 * count), paper, size);
  }
}

/** What was matched, but in the case in which it was typed. @param {Solution} solution */
export const asTyped = ({ problem, puzzle, folded }) =>
  folded
    ? new Puzzle(padded(problem.message, puzzle.message.length), problem.paper, problem.size)
    : puzzle;
