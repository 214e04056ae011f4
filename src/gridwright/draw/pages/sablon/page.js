// sablon: the paper turns under the grille.

import { App } from "../shared/app.js";
import { _ } from "../shared/language.js";
import { ready } from "../shared/work.js";
import { Punching } from "./attempt.js";
import { editor } from "./editor.js";
import { exercise, output } from "./exercise.js";
import { film } from "./film.js";
import { random } from "./hiding.js";
import { task } from "./task.js";

new App({
  task,
  title: ({ problem }) => _("A turning grille on a text of {size}×{size}", { size: problem.size }),
  rule: () =>
    _(
      "Read the characters under the holes, row by row. Turn the paper a quarter counter-clockwise while the grille stays put, and read again. Four readings make the message; no cell may show twice.",
    ),
  random,
  film,
  attempt: (solution) => ready(new Punching(solution)),
  exercise,
  output,
  editor,
});
