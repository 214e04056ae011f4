// life's rules, as the shared scripts ask for them.

import { sizeExcess } from "../shared/header.js";
import { read, writeDish, writeInput } from "./format.js";
import { History } from "./history.js";
import { compare, readDish } from "./rules.js";

/** @type {Task<import("./format.js").Problem, History>} */
export const task = {
  read,
  numeric: true,
  workLimit: 200_000_000,
  excess: ({ dish }, limits) => sizeExcess("n", dish.size, limits),
  solve: ({ dish, steps }) => new History(dish, steps).run(),
  input: ({ first, steps }) => writeInput(first, steps),
  answer: ({ last }) => writeDish(last),
  check: ({ last, lastButOne, steps }, output) =>
    compare(readDish(output, last.size), last, steps ? lastButOne : null),
};
