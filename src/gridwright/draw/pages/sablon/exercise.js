// Punching holes, and watching the message being read through them.

import { COUNTER_CLOCKWISE, code, iconButton, rich } from "../shared/dom.js";
import { range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { TURN_MS, Tween } from "../shared/motion.js";
import { misfitNotice, NeedsTable } from "./panels.js";
import { columnsOf, readHoles } from "./rules.js";
import { PaperScene, quoted, symbols } from "./scene.js";
import { asTyped } from "./solving.js";

const LONGEST_SHOWN = 48;

/** @param {string[]} characters */
const excerpt = (characters) =>
  code(
    characters.slice(0, LONGEST_SHOWN).join("") + (characters.length > LONGEST_SHOWN ? "…" : ""),
  );

const legend = () => [
  symbols.grille(),
  symbols.mark("used", _("a column that you have")),
  symbols.corner(),
];

/** @param {import("./attempt.js").Punching} attempt @param {Host} host @returns {Exercise} */
export function exercise(attempt, host) {
  const puzzle = asTyped(attempt.solution);
  const { message, holeCount } = puzzle;
  const scene = new PaperScene(puzzle, _("Tap a cell to punch a hole, and again to mend it."));
  const table = new NeedsTable(puzzle);
  scene.quarters = attempt.turns;
  const paper = new Tween(attempt.turns, () => {
    scene.quarters = paper.value;
    host.board.paint();
  });
  scene.press = (cell) => {
    attempt.toggle(cell);
    if (attempt.marks.length === holeCount) attempt.check();
    host.refresh();
  };

  /** What the right holes read, with dots for those to come. @param {Map<number, number>} columns */
  function reading(columns) {
    const characters = message.map(() => "·");
    for (const [hole, column] of columns)
      for (const [quarter, character] of puzzle.shown(attempt.marks[hole]).entries())
        characters[quarter * holeCount + column] = character;
    return characters;
  }

  return {
    scene,
    readout: misfitNotice(attempt.solution),
    panels: [table.node],
    legend: legend(),
    tools: [
      iconButton("turn", _("Turn the paper"), COUNTER_CLOCKWISE, () =>
        paper.moveTo(++attempt.turns, TURN_MS),
      ),
    ],
    tell() {
      const holes = attempt.marks;
      const columns = columnsOf(attempt.solution.puzzle, holes);
      const done = new Set(columns.values());
      const next = range(holeCount).find((hole) => !done.has(hole));
      if (paper.target !== attempt.turns) paper.moveTo(attempt.turns, 0);
      scene.pose = { holes, columns: holes.map((_cell, hole) => columns.get(hole)) };
      table.show((_reading, hole) => (done.has(hole) ? "used" : ""), next ?? 0);
      return {
        heading: _("Holes punched: {count} of {needed}", {
          count: holes.length,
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

/** @param {import("./solving.js").Solution} solution @param {string} text @returns {View} */
export function output(solution, text) {
  const holes = readHoles(text, solution.problem.size);
  const columns = columnsOf(solution.puzzle, holes);
  const scene = new PaperScene(asTyped(solution), _("This is the program's grille."));
  scene.pose = { holes, columns: holes.map((_cell, hole) => columns.get(hole)) };
  const [table, done] = [new NeedsTable(asTyped(solution)), new Set(columns.values())];
  table.show((_reading, hole) => (done.has(hole) ? "used" : ""), 0);
  return { scene, readout: misfitNotice(solution), panels: [table.node], legend: legend() };
}
