// New inputs: a message hidden in a random text.

import { randomBelow, range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { padded, writeInput } from "./format.js";
import { orbit, quarter, readingOrder } from "./puzzle.js";

const CAPITALS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** @type {<Item>(items: Item[]) => Item} */
const anyOf = (items) => items[randomBelow(items.length)];

/** The smallest size with an orbit for every four characters. @param {string[]} message */
export const sizeFor = (message) => Math.ceil(2 * Math.sqrt(Math.ceil(message.length / 4)));

/** An input in which a random grille reads this message. @param {string[]} message @param {number} size It must have room. */
export function hide(message, size) {
  const free = quarter(size);
  const holes = range(Math.ceil(message.length / 4))
    .map(() => anyOf(orbit(free.splice(randomBelow(free.length), 1)[0], size)))
    .sort((a, b) => a - b);
  const fillers = [...CAPITALS, ...message.filter((character) => character !== " ")];
  const paper = range(size * size).map(() => anyOf(fillers));
  const whole = padded(message, 4 * holes.length);
  for (const [position, cell] of readingOrder(holes, size).entries()) paper[cell] = whole[position];
  return writeInput(message, paper, size);
}

/** @param {import("./format.js").Problem} problem */
export function random(problem) {
  const size = Math.max(problem.size, 2);
  // Translators: any short secret messages in capitals, between bars. One must have four letters.
  const messages = _(
    "OPEN|WELL DONE|TOP SECRET|MEET ME AT NOON|THE KEY IS UNDER THE MAT|NO HOMEWORK TODAY|LOOK BEHIND THE MAP",
  ).split("|");
  const message = [...anyOf(messages.filter((text) => sizeFor([...text]) <= size))];
  while (message.length % 4) message.push("!");
  return hide(message, size);
}
