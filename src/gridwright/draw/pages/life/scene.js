// The dish, as the board draws it.

import { DISC, element, SQUARE, symbol } from "../shared/dom.js";
import { remembered } from "../shared/fields.js";
import { _ } from "../shared/language.js";
import { Mosaic, SMALLEST_FOR_SHAPES } from "../shared/mosaic.js";
import { theme } from "../shared/theme.js";

/** @typedef {import("./dish.js").Dish} Dish */
/** @typedef {(pen: Pen, x: number, y: number, side: number) => void} Shape Drawn about a cell's middle. */
/** @typedef {{ has(row: number, col: number): unknown, shape: Shape, colour: string }} Layer */

const SMALLEST_FOR_COUNTS = 12;

/** @type {(share: number) => Shape} */
const disc = (share) => (pen, x, y, side) => {
  pen.beginPath();
  pen.arc(x, y, side * share, 0, 2 * Math.PI);
  pen.fill();
};

/** @type {Record<"square" | "framed" | "disc" | "dot" | "cross", Shape>} */
export const shapes = {
  square(pen, x, y, side) {
    const half = side * (side < 12 ? 0.46 : 0.42);
    if (side < 12) return pen.fillRect(x - half, y - half, 2 * half, 2 * half);
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, side / 8);
    pen.fill();
  },
  /** A pale square needs an edge to stand out from the ground. */
  framed(pen, x, y, side) {
    if (side < 12) pen.fillStyle = theme("edge");
    shapes.square(pen, x, y, side);
    if (side < 12) return;
    Object.assign(pen, { strokeStyle: theme("edge"), lineWidth: side / 24 });
    pen.stroke();
  },
  disc: disc(0.42),
  dot: disc(0.24),
  cross(pen, x, y, side) {
    const arm = side * 0.22;

    pen.lineWidth = Math.max(side / 11, 1);
    pen.beginPath();
    for (const slant of [-arm, arm]) {
      pen.moveTo(x - arm, y - slant);
      pen.lineTo(x + arm, y + slant);
    }
    pen.stroke();
  },
};

export const symbols = {
  /** @param {"alive" | "faint"} kind @param {string} meaning */
  square: (kind, meaning) => symbol(kind, SQUARE, meaning),
  /** @param {string} meaning */
  dot: (meaning) => symbol("born", "M5 10a5 5 0 0 0 10 0 5 5 0 0 0-10 0", meaning),
  born: () => symbol("born", DISC, _("just born")),
  died: () => symbol("died", "M5 5l10 10m0-10L5 15", _("just died")),
};

/** @param {Pen} pen @param {Board} board @param {number} size @param {Layer[]} layers */
export function drawDish(pen, board, size, layers) {
  const side = board.cell;
  board.rule(pen, "card", "line");
  if (side < SMALLEST_FOR_SHAPES) return mosaicOf(layers, size).draw(pen, side);
  pen.lineCap = "round";
  for (const { has, shape, colour } of layers) {
    pen.fillStyle = pen.strokeStyle = theme(colour);
    for (let row = 0; row < size; row++)
      for (let col = 0; col < size; col++)
        if (has(row, col) && board.shows(row, col))
          shape(pen, (col + 0.5) * side, (row + 0.5) * side, side);
  }
}

/** @param {Layer[]} layers @param {number} size */
function mosaicOf(layers, size) {
  const mosaic = new Mosaic(size);
  for (const { has, shape, colour } of layers) {
    mosaic.use(shape === shapes.framed ? "edge" : colour);
    for (let row = 0; row < size; row++)
      for (let col = 0; col < size; col++)
        if (has(row, col)) mosaic.set(row, col, shape === shapes.cross ? 0.4 : 1);
  }
  return mosaic;
}

/** Frame the picked cell's neighbours. @param {Pen} pen @param {Board} board @param {number} size */
export function drawNeighbours(pen, board, size) {
  if (board.picked === null) return;
  const [top, left] = board.at(board.picked).map((index) => Math.max(index - 1, 0));
  const [bottom, right] = board.at(board.picked).map((index) => Math.min(index + 2, size));
  board.outline(pen, [top, left, bottom - top, right - left], "accent", true);
}

/** A tick box in the legend, and the neighbour counts that it turns on. */
export class Counts {
  #box = remembered(element("input", { id: "counts", type: "checkbox" }));
  node = element(
    "li",
    {},
    element("label", {}, this.#box, _("Show the counts that decide the next step")),
  );

  /** @param {Board} board */
  constructor(board) {
    this.#box.onchange = () => {
      if (this.#box.checked && board.cell < SMALLEST_FOR_COUNTS) board.zoomBy(Infinity);
      board.paint();
    };
  }

  /** @param {Board} board */
  shownOn(board) {
    return this.#box.checked && board.cell >= SMALLEST_FOR_COUNTS;
  }

  /** @param {Pen} pen @param {Board} board @param {Dish} dish @param {(cell: Cell) => boolean} isDark */
  draw(pen, board, dish, isDark) {
    if (!this.shownOn(board)) return;
    pen.font = `600 ${Math.max(board.cell * 0.36, 10)}px ${theme("sans")}`;
    for (let cell = 0; cell < dish.size ** 2; cell++) {
      const [row, col] = board.at(cell);
      const count = board.shows(row, col) ? dish.neighbours(cell) : -1;
      if (count < (dish.has(cell) ? 0 : 1)) continue;
      pen.fillStyle = theme(isDark(cell) ? "card" : "ink");
      pen.fillText(String(count), (col + 0.5) * board.cell, (row + 0.53) * board.cell);
    }
  }
}
