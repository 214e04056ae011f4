// cifru: the rings of a lock turn.

import { App } from "../shared/app.js";
import { randomBelow } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { ready } from "../shared/work.js";
import { Turning } from "./attempt.js";
import { editor } from "./editor.js";
import { exercise, output } from "./exercise.js";
import { film } from "./film.js";
import { write } from "./format.js";
import { task } from "./task.js";

/** Up to this size a lock is added up by hand, so its numbers have one digit. */
const SMALL = 8;

new App({
  task,
  title: ({ size }) => _("Turn the rings of a lock of {size}×{size}", { size }),
  rule: () =>
    _(
      "Each square ring turns by itself, in quarter turns. Turn every ring so that its top side, both corners included, has the largest sum that it can.",
    ),
  random: ({ size, numbers }) =>
    write(
      size,
      numbers.map(() => BigInt(randomBelow(size > SMALL ? 100 : 10))),
      size,
    ),
  film,
  attempt: (lock) => ready(new Turning(lock)),
  exercise,
  output,
  editor,
});
