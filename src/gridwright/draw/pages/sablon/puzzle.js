// A text and a message, indexed by what each hole shows and needs. Holes count from 0, in reading order.

import { range, rowAndColumn } from "../shared/grid.js";

/** The four cells of the paper that a hole shows, in reading order. @param {Cell} cell @param {number} size */
export function orbit(cell, size) {
  const [row, col] = rowAndColumn(cell, size);
  const [right, last] = [col * size + size - 1 - row, size * size - 1];
  return [cell, right, last - cell, last - right];
}

/** One cell of each orbit. @param {number} size */
export const quarter = (size) =>
  range(size * Math.floor(size / 2)).filter((cell) => cell % size < size / 2);

/** The cells in the order in which the holes show them. @param {Cell[]} holes @param {number} size */
export function readingOrder(holes, size) {
  const orbits = holes.map((hole) => orbit(hole, size));
  return range(4).flatMap((reading) => orbits.map((cells) => cells[reading]));
}

export class Puzzle {
  /** @param {string[]} message Its length is a multiple of 4. @param {string[]} paper @param {number} size */
  constructor(message, paper, size) {
    this.message = message;
    this.paper = paper;
    this.size = size;
    this.holeCount = message.length / 4;
    this.orbitCount = Math.floor((size * size) / 4);
    /** The centre, or -1. */
    this.centre = size % 2 ? (size * size - 1) / 2 : -1;
    /** For each cell, the lowest one in its orbit. */
    this.orbits = paper.map((_character, cell) => Math.min(...orbit(cell, size)));
    /** For each cell, the four characters that a hole there shows. The centre matches no need. */
    this.labels = paper.map((_character, cell) =>
      cell === this.centre ? "" : this.shown(cell).join(""),
    );
    /** For each hole, the four characters that it must show. */
    this.needs = range(this.holeCount).map((hole) => this.needed(hole).join(""));
  }

  /** @param {Cell} cell */
  shown(cell) {
    return orbit(cell, this.size).map((mate) => this.paper[mate]);
  }

  /** @param {number} hole */
  needed(hole) {
    return range(4).map((reading) => this.message[reading * this.holeCount + hole]);
  }

  /** The cells where a hole would show its four characters. @param {number} hole */
  placesFor(hole) {
    return range(this.paper.length).filter((cell) => this.labels[cell] === this.needs[hole]);
  }

  /** Each hole's earliest possible cell, ignoring orbits. It stops at a hole that has none. */
  earliest() {
    /** @type {Cell[]} */
    const cells = [];
    for (const need of this.needs) {
      const cell = this.labels.indexOf(need, (cells.at(-1) ?? -1) + 1);
      if (cell < 0) break;
      cells.push(cell);
    }
    return cells;
  }

  /** Whether these holes show the message. @param {Cell[]} holes */
  isReadBy(holes) {
    return (
      holes.length === this.holeCount &&
      holes.every((cell, hole) => this.labels[cell] === this.needs[hole])
    );
  }
}
