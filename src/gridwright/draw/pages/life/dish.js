// A dish as rows of bits, stepped 32 cells at a time.

import { rowAndColumn } from "../shared/grid.js";

/** Room for each row's sums of three cells side by side, with an empty row above and below. */
let sums = { ones: new Int32Array(), twos: new Int32Array() };

/** @param {number} word */
function bitCount(word) {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Immutable. */
export class Dish {
  /** @param {number} size @param {Int32Array} [words] */
  constructor(size, words) {
    this.size = size;
    this.width = (size + 31) >> 5;
    this.words = words ?? new Int32Array(size * this.width);
  }

  /** @param {number} size @param {(cell: Cell) => unknown} isAlive */
  static from(size, isAlive) {
    const dish = new Dish(size);
    for (let row = 0; row < size; row++)
      for (let col = 0; col < size; col++)
        if (isAlive(row * size + col)) dish.words[row * dish.width + (col >> 5)] |= 1 << col;
    return dish;
  }

  /** 1 or 0. All that lies outside is empty. @param {number} row @param {number} col */
  at(row, col) {
    if (row < 0 || row >= this.size || col < 0 || col >= this.size) return 0;
    return (this.words[row * this.width + (col >> 5)] >>> col) & 1;
  }

  /** @param {Cell} cell */
  has(cell) {
    return this.at(Math.floor(cell / this.size), cell % this.size) === 1;
  }

  /** The dish with one cell alive, or empty. @param {Cell} cell @param {boolean} alive */
  with(cell, alive) {
    const [row, col] = rowAndColumn(cell, this.size);
    const index = row * this.width + (col >> 5);
    const word = (this.words[index] & ~(1 << col)) | (Number(alive) << col);
    return new Dish(this.size, this.words.with(index, word));
  }

  /** @param {Cell} cell */
  neighbours(cell) {
    const [row, col] = rowAndColumn(cell, this.size);
    let count = -this.at(row, col);
    for (let down = -1; down <= 1; down++)
      for (let right = -1; right <= 1; right++) count += this.at(row + down, col + right);
    return count;
  }

  /** The live cell nearest to this one, if any lives. @param {Cell} cell */
  nearestAlive(cell) {
    const [row, col] = rowAndColumn(cell, this.size);
    let [nearest, least] = [/** @type {Cell | undefined} */ (undefined), Infinity];
    for (let other = 0; other < this.size ** 2; other++) {
      if (!this.has(other)) continue;
      const distance = Math.hypot(Math.floor(other / this.size) - row, (other % this.size) - col);
      if (distance < least) [nearest, least] = [other, distance];
    }
    return nearest;
  }

  population() {
    let count = 0;
    for (let index = 0; index < this.words.length; index++) count += bitCount(this.words[index]);
    return count;
  }

  /** @param {Dish} other */
  equals(other) {
    for (let index = 0; index < this.words.length; index++)
      if (this.words[index] !== other.words[index]) return false;
    return true;
  }

  /** The dish a step later. A cell lives if its block of nine has 3, or has 4 with itself. */
  next() {
    const { size, width, words } = this;
    const { ones, twos } = this.#addAcross();
    const next = new Int32Array(words.length);
    for (let above = 0; above < words.length; above++) {
      const here = above + width;
      const below = here + width;
      const odd = ones[above] ^ ones[here] ^ ones[below];
      const carry = (ones[above] & ones[here]) | (ones[below] & (ones[above] ^ ones[here]));
      const upperOne = twos[above] ^ twos[here];
      const lowerOne = twos[below] ^ carry;
      const bothOfAPair = (twos[above] & twos[here]) ^ (twos[below] & carry);
      const oneTwo = (upperOne ^ lowerOne) & ~bothOfAPair;
      const twoTwos = (upperOne & lowerOne) | (bothOfAPair & ~(upperOne | lowerOne));
      next[above] = (odd & oneTwo) | (~odd & twoTwos & words[above]);
    }
    const inside = -1 >>> -size;
    for (let last = width - 1; last < next.length; last += width) next[last] &= inside;
    return new Dish(size, next);
  }

  #addAcross() {
    const { width, words } = this;
    const length = words.length + 2 * width;
    if (sums.ones.length !== length)
      sums = { ones: new Int32Array(length), twos: new Int32Array(length) };
    const { ones, twos } = sums;
    for (let first = 0; first < words.length; first += width) {
      const last = first + width - 1;
      for (let index = first; index <= last; index++) {
        const word = words[index];
        const left = (word << 1) | (index > first ? words[index - 1] >>> 31 : 0);
        const right = (word >>> 1) | (index < last ? words[index + 1] << 31 : 0);
        ones[index + width] = left ^ word ^ right;
        twos[index + width] = (left & right) | (word & (left ^ right));
      }
    }
    return sums;
  }
}
