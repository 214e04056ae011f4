// Drawing cells, and setting n and I.

import { counted } from "../shared/counts.js";
import { iconButton } from "../shared/dom.js";
import { integerIn, inUse, labelled, lineField, sizeField } from "../shared/fields.js";
import { found } from "../shared/header.js";
import { _ } from "../shared/language.js";
import { Dish } from "./dish.js";
import { theSteps, writeInput } from "./format.js";
import { Plot } from "./plot.js";
import { drawDish, shapes, symbols } from "./scene.js";
import { aboutCell, fate, stepName } from "./words.js";

/** @typedef {import("./history.js").History} History */

const BIN = "M9 3h6l1 2h4v2H4V5h4zM6 9h12l-1 12H7z";

/** @param {History} first @param {Host} host @returns {Editor<import("./format.js").Problem, History>} */
export function editor(first, host) {
  let { first: dish, steps } = first;
  /** @type {Dish | null} The dish after all the steps, once that is worked out. */
  let last = null;
  /** On the way to 20, a typed size is 2, and that must not lose cells. */
  let uncropped = dish;
  let stroke = { alive: true };
  const plot = new Plot(first, host);

  const sizes = sizeField("n", host, (size) => {
    const resized = Dish.from(size, (cell) => uncropped.at(Math.floor(cell / size), cell % size));
    host.change(writeInput(resized, steps), { field: sizes });
  });
  sizes.onfocus = () => {
    uncropped = dish;
  };
  const stepsField = lineField("steps", "numeric");
  stepsField.oninput = () => {
    const count = integerIn(stepsField, theSteps, host);
    if (count === null) return;
    if (count < 0) host.refuse(() => found(String(count), theSteps).describe(), stepsField);
    else host.change(writeInput(dish, count), { field: stepsField });
  };
  const empty = iconButton("empty", _("Empty the dish"), BIN, () =>
    host.change(writeInput(new Dish(dish.size), steps)),
  );

  /** @param {Cell[]} cells */
  function drag(cells) {
    for (const field of [sizes, stepsField]) if (inUse(field)) field.blur();
    const drawn = cells.reduce((before, cell) => before.with(cell, stroke.alive), dish);
    host.change(writeInput(drawn, steps), { stroke });
  }

  /** @returns {Scene} */
  const sceneNow = () => ({
    size: dish.size,
    legible: 24,
    hint: _("Tap cells to fill or empty them. Hold, then drag, to draw a line."),
    landmark: (cell) => dish.nearestAlive(cell),
    describe: (cell) => aboutCell(null, dish, cell),
    draw: (pen, board) =>
      drawDish(pen, board, dish.size, [
        { has: (row, col) => dish.at(row, col), shape: shapes.framed, colour: "faint" },
        { has: (row, col) => last?.at(row, col), shape: shapes.dot, colour: "good" },
      ]),
    press(cell) {
      stroke = { alive: !dish.has(cell) };
      drag([cell]);
    },
    drag,
  });

  return {
    scene: sceneNow(),
    tools: [labelled("n", sizes), labelled(_("Steps I"), stepsField), empty],
    panels: [plot.node],
    legend: [
      symbols.square("faint", _("alive at the start")),
      symbols.dot(_("alive after I steps")),
    ],
    take(problem) {
      [dish, steps, last] = [problem.dish, problem.steps, null];
      this.scene = sceneNow();
      return [
        [sizes, String(dish.size)],
        [stepsField, String(steps)],
      ];
    },
    show(history) {
      last = history.last;
      plot.show(history);
      const values = { step: stepName(steps), cells: counted.liveCells(last.population()) };
      const dots = _("The dots show that step.");
      return { heading: _("Step {step} has {cells}", values), story: `${dots} ${fate(history)}` };
    },
  };
}
