// Marking the cells that will live next.

import { button, enable, rich } from "../shared/dom.js";
import { captionPlace } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { readDish } from "./rules.js";
import { Counts, drawDish, drawNeighbours, shapes, symbols } from "./scene.js";
import { stepName } from "./words.js";

/** @typedef {import("./dish.js").Dish} Dish */

/**
 * Marks on top of the dish from which they should follow.
 * @param {Dish} dish @param {() => Dish} marks @param {Counts | null} counts @param {string} hint
 * @param {(marked: boolean) => string} claim @returns {Scene}
 */
const markedDish = (dish, marks, counts, hint, claim) => ({
  size: dish.size,
  legible: 30,
  hint,
  landmark: (cell) => dish.nearestAlive(cell),
  describe(cell) {
    const state = dish.has(cell) ? _("{place}: alive.") : _("{place}: empty.");
    return [rich(state, { place: captionPlace(cell, dish.size) }), " ", claim(marks().has(cell))];
  },
  draw(pen, board) {
    const marked = marks();
    drawDish(pen, board, dish.size, [
      { has: (row, col) => dish.at(row, col), shape: shapes.framed, colour: "faint" },
      { has: (row, col) => marked.at(row, col), shape: shapes.dot, colour: "good" },
    ]);
    counts?.draw(pen, board, dish, (cell) => marked.has(cell));
    drawNeighbours(pen, board, dish.size);
  },
});

/** @param {import("./attempt.js").Marking} attempt @param {Host} host @returns {Exercise} */
export function exercise(attempt, host) {
  const { dish, target, history } = attempt;
  const counts = new Counts(host.board);
  const canGoOn = () => Boolean(attempt.verdict?.right) && target < history.steps;
  // It is always there, so that no button moves under a finger when an answer is right.
  const onwards = button("onwards", _("Next step"), () => canGoOn() && host.seek(target));
  let stroke = { alive: true };

  const scene = markedDish(
    dish,
    () => attempt.marks,
    counts,
    _("Tap a cell to mark it, and again to take the mark away."),
    (marked) => (marked ? _("You say that it lives next.") : _("You say that it is empty next.")),
  );
  scene.press = (cell) => {
    stroke = { alive: !attempt.marks.has(cell) };
    scene.drag?.([cell]);
  };
  scene.drag = (cells) => {
    for (const cell of cells) attempt.edits.push(attempt.marks.with(cell, stroke.alive), stroke);
    host.refresh();
  };

  return {
    scene,
    panels: [],
    legend: [symbols.square("faint", _("alive now")), symbols.dot(_("your mark")), counts.node],
    tools: [onwards],
    tell() {
      enable(onwards, canGoOn());
      const values = { count: attempt.marks.population() };
      return {
        heading: _("Which cells live at step {step}?", { step: stepName(target) }),
        story: target
          ? _(
              "Mark them all: a live cell with 2 or 3 live neighbours, and an empty one with exactly 3. Marked so far: {count}.",
              values,
            )
          : _("I is 0, so the dish stays as it is. Marked so far: {count}.", values),
      };
    },
  };
}

/** @param {import("./history.js").History} history @param {string} text @returns {View} */
export function output({ lastButOne, steps }, text) {
  const marks = readDish(text, lastButOne.size);
  const scene = markedDish(
    lastButOne,
    () => marks,
    null,
    _("The dots are the program's cells at step {step}.", { step: stepName(steps) }),
    (marked) =>
      marked
        ? _("The program says that it lives next.")
        : _("The program says that it is empty next."),
  );
  const before = steps ? _("alive a step earlier") : _("alive at the start");
  const legend = [symbols.square("faint", before), symbols.dot(_("the program's cells"))];
  return { scene, panels: [], legend };
}
