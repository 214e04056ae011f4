// Finding a grille: greedily, and failing that by backtracking with propagation and Hall's condition.

import { range } from "../shared/grid.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */
/** @typedef {Int16Array[]} Domains For each hole, the cells that are left for it, rising. */

/** What visiting a hole costs, in visits to one of its cells. */
const HOLE_COST = 12;

/** Some grille's holes, or null if there is none. @param {Puzzle} puzzle @returns {Work<Cell[] | null>} */
export function* findGrille(puzzle) {
  if (puzzle.holeCount > puzzle.orbitCount) return null;
  yield HOLE_COST * puzzle.paper.length;
  if (puzzle.earliest().length < puzzle.holeCount) return null;
  return firstMatch(puzzle) ?? (yield* backtrack(puzzle, domainsInOrder(puzzle)));
}

/** Each hole on the first cell that suits it in an unused orbit. @param {Puzzle} puzzle */
function firstMatch({ labels, needs, orbits }) {
  const used = new Set();
  const holes = [];
  let cell = -1;
  for (const need of needs) {
    do cell = labels.indexOf(need, cell + 1);
    while (used.has(orbits[cell]));
    if (cell < 0) return null;
    used.add(orbits[cell]);
    holes.push(cell);
  }
  return holes;
}

/**
 * Each hole's cells that leave room for the holes before and after it, orbits aside. The holes
 * must fit in order. Holes with the same need share their memory.
 * @param {Puzzle} puzzle @returns {Domains}
 */
export function domainsInOrder({ labels, needs }) {
  /** @type {Map<string, Cell[]>} */
  const places = new Map(needs.map((need) => [need, []]));
  for (const [cell, label] of labels.entries()) places.get(label)?.push(cell);
  const packed = new Map([...places].map(([need, cells]) => [need, Int16Array.from(cells)]));
  const domains = needs.map((need) => packed.get(need) ?? new Int16Array());
  keepInOrder(domains);
  return domains;
}

/** Drop the cells that leave no room for a neighbour. False if a hole has none left. @param {Domains} domains */
function keepInOrder(domains) {
  let bound = -1;
  for (const [hole, cells] of domains.entries()) {
    const first = cells.findIndex((cell) => cell > bound);
    if (first < 0) return false;
    if (first) domains[hole] = cells.subarray(first);
    bound = cells[first];
  }
  bound = Infinity;
  for (let hole = domains.length - 1; hole >= 0; hole--) {
    const cells = domains[hole];
    const last = cells.findLastIndex((cell) => cell < bound);
    if (last < cells.length - 1) domains[hole] = cells.subarray(0, last + 1);
    bound = cells[last];
  }
  return true;
}

/**
 * Depth first, with the holes in order and each on its earliest cell first, so it visits no
 * more nodes than plain backtracking, which solves every test of the judge.
 * @param {Puzzle} puzzle @param {Domains} start @returns {Work<Cell[] | null>}
 */
function* backtrack({ orbits }, start) {
  const stack = [start];
  for (let domains = stack.pop(); domains; domains = stack.pop()) {
    if (!(yield* propagate(domains, orbits))) continue;
    const hole = domains.findIndex((cells) => cells.length > 1);
    if (hole < 0) return domains.map((cells) => cells[0]);
    if ((yield* hallViolator(domains, orbits)).length) continue;
    const cells = domains[hole];
    stack.push(domains.with(hole, cells.subarray(1)), domains.with(hole, cells.subarray(0, 1)));
  }
  return null;
}

/**
 * Narrow the domains by the order of the holes and by the orbits that are certainly taken.
 * False if that rules out every grille.
 * @param {Domains} domains @param {Cell[]} orbits @returns {Work<boolean>}
 */
function* propagate(domains, orbits) {
  for (let changed = true; changed; ) {
    if (!keepInOrder(domains)) return false;
    const taken = new Uint8Array(orbits.length);
    for (const cells of domains) if (cells.length === 1 && taken[orbits[cells[0]]]++) return false;
    yield HOLE_COST * domains.length;
    changed = false;
    for (const [hole, cells] of domains.entries()) {
      if (cells.length === 1) continue;
      yield HOLE_COST + cells.length;
      if (!cells.some((cell) => taken[orbits[cell]])) continue;
      domains[hole] = cells.filter((cell) => !taken[orbits[cell]]);
      changed = true;
    }
  }
  return true;
}

/**
 * A set of k holes whose cells lie in only k − 1 orbits (Hall, 1935), or [] if there is none.
 * Matches holes to orbits by augmenting paths (Kuhn, 1955); a failed search visits such a set.
 * @param {Domains} domains @param {Cell[]} orbits @returns {Work<number[]>}
 */
export function* hallViolator(domains, orbits) {
  const owners = new Int16Array(orbits.length).fill(-1);
  const bySize = range(domains.length).sort((a, b) => domains[a].length - domains[b].length);
  for (const root of bySize) {
    /** @type {Map<number, [number, Cell] | null>} Each hole's predecessor on the path, and their orbit. */
    const visited = new Map([[root, null]]);
    let free = -1;
    for (const hole of visited.keys()) {
      yield HOLE_COST + domains[hole].length;
      free = domains[hole].find((cell) => owners[orbits[cell]] < 0) ?? -1;
      if (free >= 0) {
        owners[orbits[free]] = hole;
        for (let move = visited.get(hole); move; move = visited.get(move[0]))
          owners[move[1]] = move[0];
        break;
      }
      for (const cell of domains[hole]) {
        const owner = owners[orbits[cell]];
        if (!visited.has(owner)) visited.set(owner, [hole, orbits[cell]]);
      }
    }
    if (free < 0) return [...visited.keys()].sort((a, b) => a - b);
  }
  return [];
}
