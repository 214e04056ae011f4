// Why no grille fits, as `gridwright.grille.recovery.misfit` finds it.

import { place } from "../shared/grid.js";
import { _, ngettext } from "../shared/language.js";
import { quote, someOf } from "../shared/text.js";
import { domainsInOrder, hallViolator } from "./search.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */
/**
 * @typedef {object} Misfit
 * @property {"too many holes" | "missing" | "order" | "competition" | "search"} kind
 * @property {number[]} holes The one that fails, or those that compete.
 * @property {Cell[]} cells Where those holes can lie.
 * @property {Phrase} reason
 */

/** The simplest reason why a puzzle that has no solution has none. @param {Puzzle} puzzle @returns {Work<Misfit>} */
export function* findMisfit(puzzle) {
  const { size, holeCount, orbitCount } = puzzle;
  if (holeCount > orbitCount) {
    const reason = () =>
      ngettext(
        "the message needs {n} hole, and a grille of {size}×{size} has room for {room}",
        "the message needs {n} holes, and a grille of {size}×{size} has room for {room}",
        holeCount,
        { size, room: orbitCount },
      );
    return { kind: "too many holes", holes: [], cells: [], reason };
  }
  const placed = puzzle.earliest();
  if (placed.length < holeCount) return outOfOrder(puzzle, placed);
  const domains = domainsInOrder(puzzle);
  const holes = yield* hallViolator(domains, puzzle.orbits);
  if (!holes.length) {
    const reason = () => _("every way to place the holes in order shows some cell twice");
    return { kind: "search", holes, cells: [], reason };
  }
  /** @type {Set<Cell>} */
  const open = new Set();
  for (const hole of holes) {
    for (const cell of domains[hole]) open.add(cell);
    yield domains[hole].length;
  }
  const cells = [...open].sort((a, b) => a - b);
  return { kind: "competition", holes, cells, reason: () => competition(holes, cells, size) };
}

/** The first hole that no cell suits or, failing that, no cell late enough. @param {Puzzle} puzzle @param {Cell[]} placed @returns {Misfit} */
function outOfOrder(puzzle, placed) {
  const available = new Set(puzzle.labels);
  const absent = puzzle.needs.findIndex((need) => !available.has(need));
  const hole = absent < 0 ? placed.length : absent;
  const cells = puzzle.placesFor(hole);
  const values = { hole: hole + 1, need: quote(puzzle.needs[hole]), previous: hole };
  if (!cells.length) {
    const reason = () =>
      _("hole {hole} must show {need} as the paper turns, and no cell does", values);
    return { kind: "missing", holes: [hole], cells, reason };
  }
  const reason = () =>
    _(
      "hole {hole} must show {need} as the paper turns, and the last cell that does is at {last}; it must come after hole {previous}, which cannot be before {earliest}",
      {
        ...values,
        last: place(cells[cells.length - 1], puzzle.size),
        earliest: place(placed[hole - 1], puzzle.size),
      },
    );
  return { kind: "order", holes: [hole], cells, reason };
}

/** @param {number[]} rivals @param {Cell[]} cells @param {number} size */
function competition(rivals, cells, size) {
  const holes = someOf(rivals.map((hole) => hole + 1));
  if (rivals.length === 2)
    return _("holes {holes} would both show the four cells that turn with {place}", {
      holes,
      place: place(cells[0], size),
    });
  return _(
    "holes {holes} compete for {orbits} orbits (sets of four cells that turn into one another), and each of these {count} holes needs its own",
    { holes, orbits: rivals.length - 1, count: rivals.length },
  );
}
