// Sums, as they are written for people.

import { strong } from "../shared/dom.js";
import { sum } from "./lock.js";

const MOST_TERMS = 8;
const FIRST_TERMS = 5;

/** @param {bigint} number */
export const signed = (number) => String(number).replace("-", "−");

/** "5 + 1 + 4 = 10"; of a long sum, only the first terms, which fit one view of the board. @param {bigint[]} addends @returns {Words} */
export function addition(addends) {
  const result = strong(signed(sum(addends)));
  if (addends.length < 2) return result;
  /** @param {bigint[]} some */
  const terms = (some) =>
    some.map((number) => (number < 0 ? `(${signed(number)})` : number)).join(" + ");
  const left =
    addends.length > MOST_TERMS ? `${terms(addends.slice(0, FIRST_TERMS))} + …` : terms(addends);
  return [left, " = ", result];
}
