// The frames that show why no grille fits, for each kind of reason. film.js says what a frame is.

import { counted } from "../shared/counts.js";
import { rich } from "../shared/dom.js";
import { place, range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { orbit, quarter } from "./puzzle.js";
import { holesNeeded } from "./readings.js";
import { quoted } from "./scene.js";

/** @typedef {import("./scene.js").Kind} Kind */
/** @typedef {import("./scene.js").Mark} Mark */
/** @typedef {import("./puzzle.js").Puzzle} Puzzle */
/** @typedef {import("./misfit.js").Misfit} Misfit */
/** @typedef {(() => import("./film.js").Frame)[]} Frames */

/** More numbers than this would hide each other on small cells. */
const FEW_TAGS = 24;

/** @type {(cells: Cell[], kind: Kind, tag?: number) => Mark[]} */
const marked = (cells, kind, tag) => cells.map((cell) => ({ cell, kind, tag }));

/** @type {(placed: Cell[]) => Mark[]} */
const placedMarks = (placed) => placed.map((cell, hole) => ({ cell, kind: "used", tag: hole + 1 }));

/** The holes before this one are done. @type {(hole: number, kind: Kind) => import("./panels.js").Shading} */
const upTo = (hole, kind) => (_reading, other) =>
  other < hole ? "used" : other === hole ? kind : "";

/** Every hole uses up an orbit, until none is left. @param {Puzzle} puzzle @returns {Frames} */
function tooManyHoles({ size, centre, holeCount, orbitCount }) {
  const corners = quarter(size);
  /** @param {number} count */
  const taken = (count) =>
    corners.slice(0, count).flatMap((cell, hole) => marked(orbit(cell, size), "used", hole + 1));
  const counting = corners.map((cell, hole) => () => ({
    heading: _("Orbit {orbit} of {count}", { orbit: hole + 1, count: orbitCount }),
    story: _(
      "A hole on any of these four cells shows all four as the paper turns. They are an orbit. No cell may show twice, so it has room for one hole.",
    ),
    marks: [...taken(hole), ...marked(orbit(cell, size), "now", hole + 1)],
    column: hole,
    focus: cell,
    closeUp: true,
    shading: upTo(hole, "now"),
  }));
  const verdict = () => {
    const counts = { holes: counted.holes(holeCount), orbits: counted.orbits(orbitCount) };
    const inNone =
      centre < 0 ? "" : _("The centre is in none: a hole there would show it four times.");
    return {
      heading: _("No orbit is left for hole {hole}", { hole: orbitCount + 1 }),
      story: [_("The message needs {holes}, but this text has {orbits}.", counts), " ", inNone],
      marks: [...taken(orbitCount), ...marked(centre < 0 ? [] : [centre], "wrong")],
      column: orbitCount,
      shading: upTo(orbitCount, "wrong"),
    };
  };
  return [...counting, verdict];
}

/** Try one hole everywhere at once, and turn the paper until no place is left. @param {Puzzle} puzzle @param {Misfit} misfit @returns {Frames} */
function missing(puzzle, { holes: [hole] }) {
  const need = puzzle.needed(hole);
  let cells = range(puzzle.paper.length).filter((cell) => cell !== puzzle.centre);
  /** The places that are left after each reading. */
  const places = need.map((character, reading) => {
    cells = cells.filter((cell) => puzzle.shown(cell)[reading] === character);
    return cells;
  });
  const last = places.findIndex((left) => !left.length);
  return range(last + 1).map((reading) => () => {
    const start =
      puzzle.paper[puzzle.centre] === need[0]
        ? _(
            "It must show {need}, so it starts on {character}. Such cells, the centre aside: {left}.",
          )
        : _("It must show {need}, so it starts on {character}. Such cells: {left}.");
    const [tried, left] = [places[Math.max(reading - 1, 0)], places[reading]];
    const template = reading
      ? _(
          "The paper turns, and the hole must now show {character}. Places that do: {left} of {tried}.",
        )
      : start;
    const values = {
      need: quoted(need),
      character: quoted([need[reading]]),
      left: left.length,
      tried: tried.length,
    };
    const kept = new Set(left);
    return {
      heading: left.length
        ? _("Where can hole {hole} be?", { hole: hole + 1 })
        : _("Hole {hole} can be nowhere", { hole: hole + 1 }),
      story: [
        rich(template, values),
        " ",
        left.length ? "" : _("So no grille fits. Is something mistyped?"),
      ],
      turns: reading,
      holes: last ? tried : undefined,
      marks: tried.map((cell) => ({
        cell: orbit(cell, puzzle.size)[reading],
        kind: kept.has(cell) ? "now" : "wrong",
      })),
      column: hole,
      focus: left[0] ?? tried[0],
      shading: (at, other) =>
        other === hole ? upTo(reading, left.length ? "now" : "wrong")(0, at) : "",
    };
  });
}

/** One frame for each hole, put on the earliest cell that it can have. @param {Puzzle} puzzle @param {Cell[]} placed @returns {Frames} */
const placing = (puzzle, placed) =>
  placed.map((cell, hole) => () => ({
    heading: _("Hole {hole}, as early as it can be", { hole: hole + 1 }),
    story: rich(
      _(
        "Each hole lies after the one before. This one must show {need}, and the first cell left that does is at {place}.",
      ),
      {
        need: quoted(puzzle.needed(hole)),
        place: place(cell, puzzle.size),
      },
    ),
    marks: [...placedMarks(placed.slice(0, hole)), ...marked([cell], "now", hole + 1)],
    column: hole,
    focus: cell,
    closeUp: true,
    shading: upTo(hole, "now"),
  }));

/** Even with every earlier hole as early as it can be, one hole's cells come too soon. @param {Puzzle} puzzle @param {Misfit} misfit @returns {Frames} */
function outOfOrder(puzzle, { holes: [hole], cells }) {
  const placed = puzzle.earliest();
  const verdict = () => ({
    heading: _("Hole {hole} cannot follow hole {previous}", { hole: hole + 1, previous: hole }),
    story: rich(
      _(
        "It must show {need}, as only what is crossed out does. But it must come after {place}. So no grille fits.",
      ),
      {
        need: quoted(puzzle.needed(hole)),
        place: place(placed[hole - 1], puzzle.size),
      },
    ),
    marks: [...placedMarks(placed), ...marked(cells, "wrong")],
    column: hole,
    focus: cells.at(-1),
    closeUp: true,
    shading: upTo(hole, "wrong"),
  });
  return [...placing(puzzle, placed), verdict];
}

/** Some holes can lie only in a set of orbits that is too small for them all. @param {Puzzle} puzzle @param {Misfit} misfit @returns {Frames} */
function competition(puzzle, { holes, cells }) {
  const orbits = [...new Set(cells.map((cell) => puzzle.orbits[cell]))];
  const numbers = new Map(orbits.map((first, index) => [first, index + 1]));
  /** @type {(some: Cell[], kind: Kind) => Mark[]} */
  const tagged = (some, kind) =>
    some.map((cell) => ({ cell, kind, tag: numbers.get(puzzle.orbits[cell]) }));
  const rivals = new Set(holes);
  /** @type {Frames} */
  const choices = holes.map((hole) => () => {
    const places = cells.filter((cell) => puzzle.labels[cell] === puzzle.needs[hole]);
    return {
      heading: _("Where can hole {hole} be?", { hole: hole + 1 }),
      story: rich(
        _(
          "To show {need} and keep its place in the order, it needs a marked cell. Cells with the same number are one orbit, with room for one hole.",
        ),
        { need: quoted(puzzle.needed(hole)) },
      ),
      marks: tagged(places, "now"),
      ofOrbits: true,
      closeUp: cells.length > FEW_TAGS,
      column: hole,
      focus: places[0],
      shading: (reading, other) => (rivals.has(other) ? upTo(hole, "now")(reading, other) : ""),
    };
  });
  /** @type {Frames[0]} */
  const verdict = () => ({
    heading: _("{holes} compete for {orbits}", {
      holes: counted.holes(holes.length),
      orbits: counted.orbits(orbits.length),
    }),
    story: _(
      "These are all the cells open to those holes, numbered by orbit. Two holes would share one, and show its cells twice. So no grille fits.",
    ),
    marks: tagged(cells, "wrong"),
    ofOrbits: true,
    closeUp: cells.length > FEW_TAGS,
    column: holes[0],
    focus: cells[0],
    shading: (_reading, hole) => (rivals.has(hole) ? "wrong" : ""),
  });
  return [...choices, verdict];
}

/** The holes can be put in order, but every way reuses an orbit. The earliest is the example. @param {Puzzle} puzzle @returns {Frames} */
function exhausted(puzzle) {
  const earliest = puzzle.earliest();
  const orbits = earliest.map((cell) => puzzle.orbits[cell]);
  const second = orbits.findIndex((one, hole) => orbits.indexOf(one) < hole);
  const pair = [orbits.indexOf(orbits[second]), second];
  const placed = earliest.slice(0, second + 1);
  /** @type {Frames[0]} */
  const verdict = () => ({
    heading: _("Every choice shows some cell twice"),
    story: _(
      "Holes {first} and {second} would show the same four cells. Moving holes does not help: a complete search found such a clash in every choice.",
      { first: pair[0] + 1, second: second + 1 },
    ),
    marks: placedMarks(placed).map((mark, hole) =>
      pair.includes(hole) ? { ...mark, kind: "wrong" } : mark,
    ),
    column: second,
    focus: placed[second],
    closeUp: true,
    shading: (reading, hole) =>
      pair.includes(hole) ? "wrong" : upTo(second, "wrong")(reading, hole),
  });
  return [...placing(puzzle, placed), verdict];
}

/** @param {Puzzle} puzzle @param {Misfit} misfit @returns {Frames} */
export function reasonFrames(puzzle, misfit) {
  const reasons = {
    "too many holes": tooManyHoles,
    missing,
    order: outOfOrder,
    competition,
    search: exhausted,
  };
  const opening = () => ({
    heading: _("Why does none fit?"),
    story: `${holesNeeded(puzzle)} ${_("Press Play to see what goes wrong.")}`,
  });
  return [opening, ...reasons[misfit.kind](puzzle, misfit)];
}
