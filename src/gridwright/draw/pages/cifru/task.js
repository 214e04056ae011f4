// cifru's rules, as the shared scripts ask for them.

import { sizeExcess } from "../shared/header.js";
import { ngettext } from "../shared/language.js";
import { someOf } from "../shared/text.js";
import { ready } from "../shared/work.js";
import { read, write } from "./format.js";
import { checkLock, readOutput } from "./rules.js";

/** @typedef {import("./lock.js").Lock} Lock */

/** @param {number[]} tied */
const tie = (tied) =>
  ngettext(
    "best sides tie in ring {rings}; the first of north, east, south, west goes up",
    "best sides tie in rings {rings}; the first of north, east, south, west goes up",
    tied.length,
    { rings: someOf(tied) },
  );

/** A lock knows its best sides, so it is its own solution. @type {Task<Lock, Lock>} */
export const task = {
  read,
  numeric: true,
  workLimit: Infinity,
  excess: ({ size }, limits) => sizeExcess("N", size, limits),
  solve(lock, note) {
    const tied = lock.best.flatMap((side, ring) =>
      lock.sums[ring].lastIndexOf(lock.sums[ring][side]) > side ? [ring + 1] : [],
    );
    if (tied.length) note(() => tie(tied));
    return ready(lock);
  },
  input: ({ size, numbers }) => write(size, numbers, size),
  answer: (lock) => write(lock.total(lock.best), lock.turned(lock.best), lock.size),
  check: (lock, output) => checkLock(lock, ...readOutput(lock, output)),
};
