// Punching holes, and watching the message being read through them.

import { COUNTER_CLOCKWISE, code, iconButton, rich } from "../shared/dom.js";
import { range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { TURN_MS, Tween } from "../shared/motion.js";
import { verdictOf } from "../shared/referee.js";
import { NeedsTable } from "./panels.js";
import { readingOrder } from "./puzzle.js";
import { PaperScene, quoted, symbols } from "./scene.js";
import { asTyped } from "./solving.js";

const LONGEST_SHOWN = 48;

/** @param {string[]} characters */
const excerpt = (characters) =>
  code(
    characters.slice(0, LONGEST_SHOWN).join("") + (characters.length > LONGEST_SHOWN ? "…" : ""),
  );

/** @param {import("./attempt.js").Punching} attempt @param {Host} host @returns {Exercise} */
export function exercise(attempt, host) {
  const puzzle = asTyped(attempt.solution);
  const { message, holeCount } = puzzle;
  const scene = new PaperScene(puzzle, _("Tap a cell to punch a hole, and again to mend it."));
  const table = new NeedsTable(puzzle);
  let turns = 0;
  const paper = new Tween(0, () => {
    scene.quarters = paper.value;
    host.board.paint();
  });
  scene.press = (cell) => {
    attempt.toggle(cell);
    if (attempt.holes.length === holeCount) attempt.verdict = verdictOf(() => attempt.check());
    host.refresh();
  };

  /** What the holes read. If they all suit the message, dots keep the places of those to come. @param {number[]} columns */
  function reading(columns) {
    const shown = readingOrder(attempt.holes, puzzle.size).map((cell) => puzzle.paper[cell]);
    if (columns.length < attempt.holes.length) return shown;
    const places = range(4).flatMap((quarter) =>
      columns.map((column) => quarter * holeCount + column),
    );
    const characters = message.map(() => "·");
    for (const [index, position] of places.entries()) characters[position] = shown[index];
    return characters;
  }

  return {
    scene,
    panels: [table.node],
    legend: [symbols.grille(), symbols.mark("used", _("a column that you have")), symbols.corner()],
    tools: [
      iconButton("turn", _("Turn the paper"), COUNTER_CLOCKWISE, () =>
        paper.moveTo(++turns, TURN_MS),
      ),
    ],
    tell() {
      const columns = attempt.columns();
      const done = new Set(columns);
      const next = range(holeCount).find((hole) => !done.has(hole));
      scene.pose = {
        holes: attempt.holes,
        columns: attempt.holes.length < holeCount ? columns : [...attempt.holes.keys()],
      };
      table.show((_reading, hole) => (done.has(hole) ? "used" : ""), columns.at(-1) ?? 0);
      return {
        heading: _("Holes punched: {count} of {needed}", {
          count: attempt.holes.length,
          needed: holeCount,
        }),
        story: [
          rich(_("Wanted: {message}"), { message: excerpt(message) }),
          "\n",
          rich(_("You read: {message}"), { message: excerpt(reading(columns)) }),
          "\n",
          next === undefined
            ? ""
            : rich(_("Hole {hole} must show {need} as the paper turns."), {
                hole: next + 1,
                need: quoted(puzzle.needed(next)),
              }),
        ],
      };
    },
  };
}
