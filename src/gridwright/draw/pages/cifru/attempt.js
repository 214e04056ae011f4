// A pupil's own turns of the rings.

import { Attempt } from "../shared/attempt.js";
import { _ } from "../shared/language.js";
import { checkLock } from "./rules.js";

/** The side that is on top after some clockwise quarter turns. @param {number} quarters */
export const topAfter = (quarters) => -quarters & 3;

/** @typedef {{ quarters: number[], ring?: number }} Turns Each ring's, and the ring turned last. */

/** @extends {Attempt<Turns>} */
export class Turning extends Attempt {
  /** @param {import("./lock.js").Lock} lock */
  constructor(lock) {
    super({ quarters: lock.tracks.map(() => 0) }, ({ quarters }) => {
      const tops = quarters.map(topAfter);
      const total = lock.total(tops);
      checkLock(lock, total, lock.turned(tops));
      return () => _("every ring has a best side on top, and the total is {total}", { total });
    });
    this.lock = lock;
  }

  /** @param {number} ring @param {number} by Clockwise quarter turns. */
  turn(ring, by) {
    const { quarters } = this.marks;
    this.edits.push({ quarters: quarters.with(ring, quarters[ring] + by), ring });
  }
}
