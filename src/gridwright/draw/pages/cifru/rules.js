// What makes a turned lock right, as `gridwright.tasks.cifru.rules` has it.

import { counted } from "../shared/counts.js";
import { Fault } from "../shared/errors.js";
import { place, range } from "../shared/grid.js";
import { isInteger } from "../shared/header.js";
import { _ } from "../shared/language.js";
import { outputLines } from "../shared/referee.js";
import { quote } from "../shared/text.js";
import { largest, rotated, sideName } from "./lock.js";

/** @typedef {import("./lock.js").Lock} Lock */

/** Throws `Fault` unless these are the total and the lock with best sides on top. @param {Lock} lock @param {bigint} total @param {bigint[]} numbers */
export function checkLock(lock, total, numbers) {
  for (const ring of range(lock.tracks.length)) checkRing(lock, ring, numbers);
  const [centre, found] = [lock.numbers[lock.centre] ?? 0n, numbers[lock.centre] ?? 0n];
  if (found !== centre)
    throw new Fault(
      () => _("the centre is {found}; it is no ring and stays {right}", { found, right: centre }),
      lock.centre,
    );
  const best = lock.total(lock.best);
  if (total === best) return;
  throw new Fault(() => {
    const fault = _("the total is {found}, but the top sides sum to {right}", {
      found: total,
      right: best,
    });
    return total === best + centre ? [fault, _("the centre is not counted")].join(": ") : fault;
  });
}

/** @param {Lock} lock @param {number} index @param {bigint[]} numbers */
function checkRing(lock, index, numbers) {
  const [track, sums, side, ring] = [
    lock.tracks[index],
    lock.sums[index],
    lock.best[index],
    index + 1,
  ];
  const [given, found] = [lock.numbers, numbers].map((all) => track.map((cell) => all[cell]));
  /** @param {bigint[]} round */
  const turns = (round) => range(4).map((top) => rotated(round, top * lock.span(index)));
  /** @param {bigint[]} turn */
  const firstDifference = (turn) => turn.findIndex((number, steps) => number !== found[steps]);
  const top = turns(given).map(firstDifference).indexOf(-1);
  if (top >= 0 && sums[top] === sums[side]) return;
  if (top >= 0)
    throw new Fault(
      () =>
        _("ring {ring}'s top side sums to {sum}; {best} is possible", {
          ring,
          sum: sums[top],
          best: sums[side],
        }),
      track[0],
    );
  if (turns(rotated(given, 1).reverse()).map(firstDifference).includes(-1))
    throw new Fault(() => _("ring {ring} is mirrored, not turned", { ring }), track[0]);
  const right = turns(given)[side];
  const steps = firstDifference(right);
  throw new Fault(
    () =>
      _(
        "ring {ring} is not a turn of the given ring: with its {side} side on top, {place} is {right}, not {found}",
        {
          ring,
          side: sideName(side),
          place: place(track[steps], lock.size),
          right: right[steps],
          found: found[steps],
        },
      ),
    track[steps],
  );
}

/** @param {Lock} lock @param {string} output @returns {[total: bigint, numbers: bigint[]]} */
export function readOutput({ size, numbers: given }, output) {
  // A number too long to be right is not read, which could take long.
  const digits =
    String(largest(given.map((number) => (number < 0 ? -number : number)))).length + 30;
  /** @param {string} line @param {number} row @param {number} count */
  const readLine = (line, row, count) => {
    const words = line.match(/\S+/g) ?? [];
    const odd = words.find((word) => !isInteger(word) || word.replace(/[-+]/, "").length > digits);
    if (odd)
      throw wrongLine(
        row,
        () => quote(odd),
        () => _("a whole number"),
      );
    if (words.length === count) return words.map(BigInt);
    throw wrongLine(
      row,
      () => counted.numbers(words.length),
      () => String(count),
    );
  };
  const [first, ...lines] = outputLines(output);
  const [total] = readLine(first, 0, 1);
  const numbers = lines.slice(0, size).flatMap((line, index) => readLine(line, index + 1, size));
  if (lines.length === size) return [total, numbers];
  throw new Fault(() =>
    _("the output has {found} after the total, expected {size}", {
      found: counted.rows(lines.length),
      size,
    }),
  );
}

/** A fault in a row of the lock or, for row 0, in the line above it. @type {(row: number, found: Phrase, expected: Phrase) => Fault} */
const wrongLine = (row, found, expected) =>
  new Fault(() => {
    const values = { row, found: found(), expected: expected() };
    return row
      ? _("row {row} of the matrix has {found}, expected {expected}", values)
      : _("the total's line has {found}, expected {expected}", values);
  });
