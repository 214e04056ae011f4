// life's run, step by step.

import { counted } from "../shared/counts.js";
import { labelled, lineField, update } from "../shared/fields.js";
import { clamp } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { startsInteger, typedInteger } from "../shared/numbers.js";
import { Plot } from "./plot.js";
import { Counts, drawDish, drawNeighbours, shapes, symbols } from "./scene.js";
import { aboutCell, brief, changes, repetition, stepName } from "./words.js";

/** @typedef {import("./dish.js").Dish} Dish */

/** @param {import("./history.js").History} history @param {bigint} step @param {Dish | null} before @param {Dish} now */
function narration(history, step, before, now) {
  const last = step === history.steps;
  const values = {
    step: stepName(step),
    steps: brief(history.steps),
    cells: counted.liveCells(now.population()),
  };
  const happened = before ? changes(before, now) : _("The dish starts with {cells}.", values);
  const invitation = step ? "" : _("Which will live next? Try it yourself, or press Play.");
  const sentences = [happened, repetition(history, step), last ? "" : invitation];
  return {
    heading: last ? _("Step {step}: the answer", values) : _("Step {step} of {steps}", values),
    story: sentences.filter(Boolean).join(" "),
  };
}

/** @param {import("./history.js").History} history @param {Host} host @returns {Film} */
export function film(history, host) {
  const { size } = history.first;
  /** @type {Dish | null} */
  let before = null;
  let now = history.first;
  const counts = new Counts(host.board);
  const plot = new Plot(history, host);
  const goTo = lineField("go-to", "numeric");
  /** @type {bigint | null} The step that typing has led to. While it is on show, the text stays. */
  let typedStep = null;
  goTo.oninput = () => {
    const step = typedInteger(goTo.value);
    const wrong = step === null ? !startsInteger(goTo.value) : step < 0 || step > history.steps;
    goTo.ariaInvalid = wrong ? "true" : null;
    if (step === null || step < 0) return;
    typedStep = step < history.steps ? step : history.steps;
    host.seek(typedStep);
  };
  goTo.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    goTo.blur();
    host.reveal();
  };
  plot.node.append(labelled(_("Go to step"), goTo));

  /** @type {Scene} */
  const scene = {
    size,
    legible: 24,
    hint: _("Tap a cell to see why it lives or dies."),
    landmark: (cell) => now.nearestAlive(cell),
    describe: (cell) => aboutCell(before, now, cell),
    draw(pen, board) {
      const was = before ?? now;
      drawDish(pen, board, size, [
        {
          has: (row, col) => now.at(row, col) & was.at(row, col),
          shape: shapes.square,
          colour: "ink",
        },
        {
          has: (row, col) => now.at(row, col) > was.at(row, col),
          shape: shapes.disc,
          colour: "good",
        },
        {
          has: (row, col) => now.at(row, col) < was.at(row, col),
          shape: shapes.cross,
          colour: counts.shownOn(board) ? "bad-soft" : "bad",
        },
      ]);
      counts.draw(pen, board, now, (cell) => now.has(cell));
      drawNeighbours(pen, board, size);
    },
  };

  return {
    scene,
    panels: [plot.node],
    legend: [symbols.square("alive", _("alive")), symbols.born(), symbols.died(), counts.node],
    last: history.steps,
    horizon: history.horizon,
    pause: clamp(15000 / (history.horizon + 1), 60, 900),
    *show(step) {
      before = step ? yield* history.at(step - 1n) : null;
      now = before?.next() ?? history.first;
      plot.mark(step, now.population());
      if (step !== typedStep) {
        update(goTo, String(step));
        [goTo.ariaInvalid, typedStep] = [null, null];
      }
      return narration(history, step, before, now);
    },
  };
}
