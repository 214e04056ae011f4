// Trying it yourself. The board shows the pupil's own try or a program's output, never a mix, and
// the verdict and the Check button are about the one on show.

import { aside, box, button, card, element, fill } from "./dom.js";
import { caught, Fault } from "./errors.js";
import { labelled, remembered, textField } from "./fields.js";
import { _, sentence } from "./language.js";
import { verdictOf } from "./referee.js";
import { LONGEST_INPUT } from "./solving.js";
import { undoButtons } from "./undo.js";

/** @typedef {import("./screen.js").Screen} Screen */

/** @type {(verdict: Verdict, heading: string) => Narration} */
const narrated = ({ right, reason, cell }, heading) => ({
  heading,
  story: sentence(reason()),
  tone: right ? "right" : "wrong",
  focus: cell,
  closeUp: cell !== undefined,
});

/** An empty grid, for an output that is not one. @param {Scene} scene @returns {View} */
function unreadable({ size, legible }) {
  const hint = _("The program's output does not make a grid of this size.");
  /** @type {Scene["draw"]} */
  const draw = (pen, board) => board.rule(pen, "page", "line");
  return { scene: { size, legible, hint, describe: () => hint, draw }, panels: [], legend: [] };
}

/** @template Solution @implements {Mode} */
export class Trying {
  #output = remembered(textField("output"));
  #outcome = element("p", { id: "outcome", className: "near" });
  #undo = undoButtons(this);
  #ownTools;
  /** Those of the try or of the output, whichever is on show. */
  #panels = box("panels");
  #back = button("own-try", _("Back to my try"), () => this.#showOutput(false));
  /** @type {{ view: View, verdict: Verdict } | null} The program's output, while it is on show. */
  #program = null;
  #practice;
  #screen;

  /** @param {Practice<Solution>} practice @param {Screen} screen */
  constructor(practice, screen) {
    const { exercise, attempt } = practice;
    this.#practice = practice;
    this.#screen = screen;
    const clear = button("clear", _("Start again"), () => this.#edit(() => attempt.clear()));
    const check = button("check", _("Check"), () => {
      if (!this.#program) attempt.check();
      this.refresh();
    });
    check.className = "primary";
    this.#ownTools = box("buttons", exercise.tools, this.#undo.nodes, clear);
    this.controls = [this.#ownTools, this.#back, check];
    this.#output.oninput = () => this.#showOutput(false);
    const program = card(
      _("Check your program"),
      aside(_("Run it on this page's input, which you can download below.")),
      labelled(_("Paste its output here"), this.#output),
      box(
        "buttons",
        button("check-output", _("Check the output"), () => this.#showOutput(true)),
      ),
      this.#outcome,
    );
    this.view = { ...exercise, panels: [this.#panels, program] };
    this.#choose(practice.onShow.output);
  }

  undo() {
    if (!this.#program) this.#edit(() => this.#practice.attempt.edits.undo());
  }

  redo() {
    if (!this.#program) this.#edit(() => this.#practice.attempt.edits.redo());
  }

  refresh() {
    const { exercise, attempt } = this.#practice;
    const program = this.#program;
    this.#back.hidden = !program;
    this.#ownTools.hidden = Boolean(program);
    this.#undo.show(attempt.edits);
    const narration = program ? this.#aboutOutput(program.verdict) : this.#aboutAttempt();
    fill(this.#outcome, program ? sentence(program.verdict.reason()) : []);
    this.#outcome.dataset.tone = narration.tone ?? "";
    this.#screen.picture(program?.view ?? exercise);
    this.#screen.tell(narration);
  }

  #aboutAttempt() {
    const { exercise, attempt } = this.#practice;
    const [progress, { verdict }] = [exercise.tell(), attempt];
    if (!verdict) return progress;
    return narrated(verdict, verdict.right ? _("Right!") : _("Not right yet"));
  }

  /** @param {Verdict} verdict */
  #aboutOutput(verdict) {
    const heading = verdict.right
      ? _("The program's output is right")
      : _("The program's output is wrong");
    return narrated(verdict, heading);
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    this.refresh();
  }

  /** @param {boolean} on */
  #showOutput(on) {
    if (!on && !this.#program) return;
    this.#screen.board.select(null);
    this.#choose(on);
    this.refresh();
    if (on) this.#outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} output Whether to show the program's output, and not the try. */
  #choose(output) {
    this.#practice.onShow.output = output;
    this.#program = output ? this.#checkOutput() : null;
    fill(this.#panels, (this.#program?.view ?? this.#practice.exercise).panels);
  }

  #checkOutput() {
    const { subject, solution, exercise } = this.#practice;
    // No right output is this long, and what is wrong in its start is wrong in the whole.
    const text = this.#output.value.slice(0, 10 * LONGEST_INPUT);
    const verdict = verdictOf(() => {
      subject.task.check(solution, text);
      return () => _("the output is a right answer");
    });
    const view = caught(Fault, () => subject.output(solution, text, verdict));
    return { view: view instanceof Fault ? unreadable(exercise.scene) : view, verdict };
  }
}
