// sablon's rules, as the shared scripts ask for them.

import { sizeExcess } from "../shared/header.js";
import { _ } from "../shared/language.js";
import { read, writeGrille, writeInput } from "./format.js";
import { checkOutput, readHoles } from "./rules.js";
import { asTyped, failure, solve } from "./solving.js";

/** @type {Task<import("./format.js").Problem, import("./solving.js").Solution>} */
export const task = {
  read,
  solve,
  numeric: false,
  workLimit: 40_000_000,
  excess({ size, message: { length } }, limits) {
    const limit = limits.message ?? Infinity;
    const tooLong = () =>
      _("the message has {length} characters, and the limit is {limit}", { length, limit });
    return sizeExcess("N", size, limits) ?? (length > limit ? tooLong : null);
  },
  input(solution) {
    const { message, paper, size } = asTyped(solution);
    return writeInput(message, paper, size);
  },
  answer: ({ problem, holes, misfit }) =>
    misfit ? () => failure(problem, misfit.reason) : writeGrille(holes, problem.size),
  check: (solution, output) => checkOutput(solution, readHoles(output, solution.problem.size)),
};
