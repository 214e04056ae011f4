// A pupil's own guess at the next step.

import { Attempt } from "../shared/attempt.js";
import { _ } from "../shared/language.js";
import { Dish } from "./dish.js";
import { compare } from "./rules.js";

/** @typedef {import("./history.js").History} History */

/** The marks are the cells that the pupil says will live. @extends {Attempt<Dish>} */
export class Marking extends Attempt {
  /** @param {History} history @param {bigint} step @param {Dish} dish The dish at that step. */
  constructor(history, step, dish) {
    super(new Dish(dish.size), (marks) => {
      if (history.steps) compare(marks, dish.next(), dish);
      else compare(marks, dish, null);
      return () => _("you have marked just the cells that are alive then");
    });
    this.history = history;
    this.step = step;
    this.dish = dish;
    /** The step that the marks are for, which is never past I. */
    this.target = history.steps ? step + 1n : 0n;
  }

  /** @param {History} history @param {bigint} wanted @returns {Work<Marking>} */
  static *at(history, wanted) {
    const latest = history.steps ? history.steps - 1n : 0n;
    const step = wanted < latest ? wanted : latest;
    return new Marking(history, step, yield* history.at(step));
  }
}
