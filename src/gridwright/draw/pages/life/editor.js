// Drawing cells, and setting n and I.

import { counted } from "../shared/counts.js";
import { iconButton } from "../shared/dom.js";
import { inUse, labelled, lineField, sizeField, update } from "../shared/fields.js";
import { found } from "../shared/header.js";
import { _ } from "../shared/language.js";
import { Dish } from "./dish.js";
import { theSteps, typedSteps, writeInput } from "./format.js";
import { Plot } from "./plot.js";
import { drawDish, shapes, symbols } from "./scene.js";
import { aboutCell, fate, stepName } from "./words.js";

/** @typedef {import("./history.js").History} History */

const BIN = "M9 3h6l1 2h4v2H4V5h4zM6 9h12l-1 12H7z";

/** @param {History} history @param {Host} host @returns {Editor<History>} */
export function editor(history, host) {
  /** What is drawn, which is ahead of `history` while that is being worked out. */
  let draft = history.first;
  /** On the way to 20, a typed size is 2, and that must not lose cells. */
  let uncropped = draft;
  let stroke = { alive: true };
  const plot = new Plot(history, host.seek);

  const sizes = sizeField("n", host, (size) => {
    const resized = Dish.from(size, (cell) => uncropped.at(Math.floor(cell / size), cell % size));
    host.change(writeInput(resized, history.steps), sizes);
  });
  const steps = lineField("steps", "numeric");
  steps.oninput = () => {
    const count = typedSteps(steps.value);
    if (count === null) host.refuse(found(steps.value, theSteps).describe(), steps);
    else host.change(writeInput(draft, count), steps);
  };
  sizes.onfocus = () => {
    uncropped = draft;
  };
  const empty = iconButton("empty", _("Empty the dish"), BIN, () =>
    host.change(writeInput(new Dish(draft.size), history.steps)),
  );

  /** @param {Cell[]} cells */
  function drag(cells) {
    for (const field of [sizes, steps]) if (inUse(field)) field.blur();
    for (const cell of cells) draft = draft.with(cell, stroke.alive);
    host.board.select(host.board.selected);
    host.change(writeInput(draft, history.steps), stroke);
  }

  /** @returns {Scene} */
  const sceneNow = () => ({
    size: draft.size,
    legible: 24,
    hint: _("Tap cells, or draw across them, to fill or empty them."),
    describe: (cell) => aboutCell(null, draft, cell),
    draw: (pen, board) =>
      drawDish(pen, board, draft.size, [
        { has: (row, col) => draft.at(row, col), shape: shapes.framed, colour: "faint" },
        { has: (row, col) => history.last.at(row, col), shape: shapes.dot, colour: "good" },
      ]),
    press(cell) {
      stroke = { alive: !draft.has(cell) };
      drag([cell]);
    },
    drag,
  });

  return {
    scene: sceneNow(),
    tools: [labelled("n", sizes), labelled(_("Steps I"), steps), empty],
    panels: [plot.node],
    legend: [
      symbols.square("faint", _("alive at the start")),
      symbols.dot(_("alive after I steps")),
    ],
    show(solution) {
      [history, draft] = [solution, solution.first];
      update(sizes, String(draft.size));
      update(steps, String(history.steps));
      plot.show(history);
      this.scene = sceneNow();
      const values = {
        step: stepName(history.steps),
        cells: counted.liveCells(history.last.population()),
      };
      const dots = _("The dots show that step.");
      return { heading: _("Step {step} has {cells}", values), story: `${dots} ${fate(history)}` };
    },
  };
}
