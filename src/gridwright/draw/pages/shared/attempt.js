// A pupil's own try. It outlives its view, which is made anew for each tab and language.

import { verdictOf } from "./referee.js";
import { UndoStack } from "./undo.js";

/** @template Marks What the pupil has entered, as an immutable value. */
export class Attempt {
  /** @type {bigint | null} The step that the exercise starts from, if it depends on one. */
  step = null;
  /** @type {{ marks: Marks, verdict: Verdict } | null} */
  #checked = null;
  #blank;
  #check;

  /** @param {Marks} blank @param {(marks: Marks) => Phrase} check Throws `Fault`, or gives the praise. */
  constructor(blank, check) {
    this.edits = new UndoStack(blank);
    this.#blank = blank;
    this.#check = check;
  }

  get marks() {
    return this.edits.present;
  }

  /** A verdict holds only for the marks that were checked. */
  get verdict() {
    return this.#checked?.marks === this.marks ? this.#checked.verdict : null;
  }

  check() {
    this.#checked = { marks: this.marks, verdict: verdictOf(() => this.#check(this.marks)) };
  }

  clear() {
    if (this.marks !== this.#blank) this.edits.push(this.#blank);
    this.#checked = null;
  }
}
