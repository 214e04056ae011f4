// From the text of an input to its solution, within the page's limits.

import { BadInput, caught } from "./errors.js";
import { _, grouped } from "./language.js";
import { linesOf } from "./text.js";
import { within } from "./work.js";

/** Characters. */
export const LONGEST_INPUT = 500_000;
const MOST_DIGITS = 1000;
const TOO_MANY_DIGITS = new RegExp(`(?<!\\d)\\d{${MOST_DIGITS + 1}}`);

/** @type {(task: string, excess: Phrase) => BadInput} */
export const tooLarge = (task, excess) =>
  new BadInput(() =>
    _("too large for this page: {excess}; the command `gridwright solve {task}` takes it", {
      excess: excess(),
      task,
    }),
  );

/** @param {string} task */
export const tooLong = (task) =>
  tooLarge(task, () => _("the limit is {limit} characters", { limit: grouped(LONGEST_INPUT) }));

/**
 * The problem in a text, or why it is refused. The page's own input, which Python has solved, is
 * exempt from the limits on length and work.
 * @template Problem, Solution
 * @param {Task<Problem, Solution>} task @param {string} text @param {Data} data
 * @param {number} firstLine See `Task.read`. @returns {Read<Problem> | BadInput}
 */
export function readInput(task, text, data, firstLine = 1) {
  const own = text === data.input;
  if (!own && text.length > LONGEST_INPUT) return tooLong(data.task);
  if (!own && task.numeric && TOO_MANY_DIGITS.test(text))
    return tooLarge(data.task, () => _("a number may have {limit} digits", { limit: MOST_DIGITS }));
  /** @type {Phrase[]} */
  const notes = [];
  const problem = caught(BadInput, () =>
    task.read(linesOf(text), (remark) => notes.push(remark), firstLine),
  );
  if (problem instanceof BadInput) return problem;
  const excess = task.excess(problem, data.limits);
  return excess ? tooLarge(data.task, excess) : { text, problem, notes };
}

/**
 * The solution, unless it takes too much work.
 * @template Problem, Solution
 * @param {Task<Problem, Solution>} task @param {Read<Problem>} input @param {Data} data
 * @returns {Work<Solved<Solution> | BadInput>}
 */
export function* solveInput(task, { text, problem, notes: onReading }, data) {
  const own = text === data.input;
  const notes = [...onReading];
  const work = task.solve(problem, (remark) => notes.push(remark), own ? data.known : null);
  const solution = yield* within(own ? Infinity : task.workLimit, work);
  if (solution !== null) return { text, solution, notes };
  return new BadInput(() =>
    _("too hard for this page, which has given up; try the command `gridwright solve {task}`", {
      task: data.task,
    }),
  );
}
