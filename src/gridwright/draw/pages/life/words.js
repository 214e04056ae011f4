// What happens in the dish, in words.

import { counted } from "../shared/counts.js";
import { rich, strong } from "../shared/dom.js";
import { captionPlace } from "../shared/grid.js";
import { _, grouped } from "../shared/language.js";
import { SUPERSCRIPTS } from "../shared/numbers.js";

/** @typedef {import("./dish.js").Dish} Dish */
/** @typedef {import("./history.js").History} History */

/** A step count in little room: "1,000", "10¹⁸", "≈4·10⁹". @param {bigint} step */
export function brief(step, mostDigits = 7) {
  const digits = String(step);
  if (digits.length <= mostDigits) return grouped(step);
  const exponent = String(digits.length - 1).replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)]);
  const factor = Number(digits.slice(0, 2)) / 10;
  return `${/^..0*$/.test(digits) ? "" : "≈"}${factor === 1 ? "" : `${grouped(factor)}·`}10${exponent}`;
}

/** A step in a sentence: exact unless it is vast, and short if it is round. @param {bigint} step */
export const stepName = (step) => brief(step, /^..0*$/.test(String(step)) ? 7 : 21);

/** What one step did to the dish. @param {Dish} before @param {Dish} now */
export function changes(before, now) {
  const cells = counted.liveCells(now.population());
  if (before.equals(now))
    return now.population() ? _("Nothing changed: {cells}.", { cells }) : _("The dish is empty.");
  const counts = { born: 0, lonely: 0, crowded: 0 };
  for (let cell = 0; cell < now.size ** 2; cell++) {
    if (before.has(cell) === now.has(cell)) continue;
    counts[now.has(cell) ? "born" : before.neighbours(cell) < 2 ? "lonely" : "crowded"]++;
  }
  const events = _(
    "Born: {born}. Died with too few neighbours: {lonely}; with too many: {crowded}.",
    counts,
  );
  const result = now.population()
    ? _("That leaves {cells}.", { cells })
    : _("The dish has died out.");
  return `${events} ${result}`;
}

/** How a step stands to the cycle. @param {History} history @param {bigint} step */
export function repetition(history, step) {
  if (!history.cycle || step < history.cycle.start) return "";
  const { start, period } = history.cycle;
  const values = {
    start: grouped(start),
    steps: counted.steps(period),
    twin: grouped(history.earliest(step)),
  };
  const starts = step === BigInt(start);
  if (period === 1)
    return starts
      ? _("No later step changes it.")
      : _("It has been so since step {start}.", values);
  if (starts) return _("A cycle of {steps} starts here.", values);
  if (step < start + period) return "";
  if (step <= history.horizon) return _("The dish is the same as at step {twin}.", values);
  const remainder = grouped(history.earliest(step) - start);
  return _(
    "({step} − {start}) ÷ {period} leaves {remainder}, so the dish is the same as at step {twin}.",
    { ...values, step: stepName(step), period: grouped(period), remainder },
  );
}

/** How the run ends. @param {History} history */
export function fate({ cycle, steps, last }) {
  if (!cycle) return _("The dish has not repeated by step {step}.", { step: stepName(steps) });
  const values = { start: grouped(cycle.start), steps: counted.steps(cycle.period) };
  if (cycle.period > 1)
    return _("From step {start} the dish repeats, with a cycle of {steps}.", values);
  return last.population()
    ? _("From step {start} the dish never changes.", values)
    : _("From step {start} the dish is empty.", values);
}

/** @param {Dish | null} before @param {Dish} now @param {Cell} cell */
function cause(before, now, cell) {
  if (!before) return now.has(cell) ? _("{place}: alive.") : _("{place}: empty.");
  if (now.has(cell))
    return before.has(cell)
      ? _("{place}: survived, as it had {neighbours}.")
      : _("{place}: just born, as it had {neighbours}.");
  return before.has(cell)
    ? _("{place}: just died, as it had {neighbours}.")
    : _("{place}: stayed empty, as it had {neighbours}.");
}

/** @param {boolean} alive @param {number} count */
function prospect(alive, count) {
  if (!alive)
    return count === 3
      ? _("Now it has {neighbours}, so it is born next.")
      : _("Now it has {neighbours}, so it stays empty.");
  return count === 2 || count === 3
    ? _("Now it has {neighbours}, so it survives.")
    : _("Now it has {neighbours}, so it dies next.");
}

/** The count that made a cell what it is, and the count that decides its next step. @param {Dish | null} before @param {Dish} now @param {Cell} cell */
export function aboutCell(before, now, cell) {
  const [then, count] = [before?.neighbours(cell) ?? 0, now.neighbours(cell)];
  return [
    rich(cause(before, now, cell), {
      place: captionPlace(cell, now.size),
      neighbours: strong(counted.neighbours(then)),
    }),
    " ",
    rich(prospect(now.has(cell), count), { neighbours: strong(counted.neighbours(count)) }),
  ];
}
