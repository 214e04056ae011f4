// life: the dish, step by step.

import { App } from "../shared/app.js";
import { _ } from "../shared/language.js";
import { Marking } from "./attempt.js";
import { Dish } from "./dish.js";
import { editor } from "./editor.js";
import { exercise, output } from "./exercise.js";
import { film } from "./film.js";
import { writeInput } from "./format.js";
import { task } from "./task.js";

new App({
  task,
  title: ({ first }) => _("The Game of Life in a dish of {size}×{size}", { size: first.size }),
  rule: () =>
    _(
      "All cells change at once. A live cell with 2 or 3 live neighbours survives and any other dies. An empty cell with exactly 3 is born. Outside the dish nothing lives.",
    ),
  random: ({ dish, steps }) =>
    writeInput(
      Dish.from(dish.size, () => Math.random() < 0.35),
      steps,
    ),
  film,
  attempt: Marking.at,
  exercise,
  output,
  editor,
});
