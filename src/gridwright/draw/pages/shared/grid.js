// Cells of a square grid.

import { _ } from "./language.js";

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_item, index) => index);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(cell: Cell, size: number) => [number, number]} */
export const rowAndColumn = (cell, size) => [Math.floor(cell / size), cell % size];

/** @type {<Item>(cells: Item[], size: number) => Item[][]} */
export const inRows = (cells, size) =>
  range(size).map((row) => cells.slice(row * size, (row + 1) * size));

/** A cell as people count it, from 1. @type {(cell: Cell, size: number) => string} */
export const place = (cell, size) => {
  const [row, col] = rowAndColumn(cell, size);
  return _("row {row}, column {column}", { row: row + 1, column: col + 1 });
};

/** As `place`, to start a caption beside the grid. @type {(cell: Cell, size: number) => string} */
export const captionPlace = (cell, size) => {
  const [row, col] = rowAndColumn(cell, size);
  return _("Row {row}, column {column}", { row: row + 1, column: col + 1 });
};

/** A whole number from 0 up to, but not including, `count`. @param {number} count */
export const randomBelow = (count) => Math.floor(Math.random() * count);
