// The window on a grid: how large the cells are, and which of them are in view.

import { element } from "./dom.js";
import { clamp, rowAndColumn } from "./grid.js";

const RULER = 20;
const MARGIN = 3;
/** Cells with this share of their legible width need no zoom. */
const NEARLY = 0.8;

/** A transparent scroller, which lies on the canvas and does the panning. */
export class Viewport {
  /** The side of a cell, of the window and of a ruler, in pixels. */
  cell = 1;
  side = 1;
  ruler = RULER;
  /** How much larger than usual the page's text is, as on a projector. */
  unit = 1;
  zoom = 0;
  levels = 0;
  #size = 1;
  /** The side of a cell with no zoom, and its growth with all of it. */
  #whole = 1;
  #growth = 1;
  #extent = element("div", { id: "extent" });
  node = element("div", { id: "viewport", tabIndex: 0, role: "application" }, this.#extent);

  /** Size the cells. Zoom goes from the whole grid to legible cells, at most doubling each time. @param {Scene} scene */
  layOut({ size, legible }) {
    this.#size = size;
    this.unit = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    this.ruler = RULER * this.unit;
    // A page in a hidden frame has no width at all.
    const whole = Math.max(this.node.offsetWidth - this.ruler - MARGIN, 1) / size;
    const growth = (legible * this.unit) / whole;
    [this.#whole, this.#growth] = [whole, growth];
    this.levels = NEARLY * growth <= 1 ? 0 : Math.ceil(Math.log2(growth));
    this.zoom = clamp(this.zoom, 0, this.levels);
    this.cell = this.zoom ? whole * growth ** (this.zoom / this.levels) : whole;
    this.node.classList.toggle("zoomed", this.zoom > 0);
    const extent = `${Math.floor(this.ruler + size * this.cell + MARGIN)}px`;
    Object.assign(this.#extent.style, { width: extent, height: extent });
    this.side = Math.max(this.node.clientWidth, 1);
  }

  /** The least zoom, perhaps fractional, that makes cells this wide. @param {number} width At the usual size of text. */
  zoomFor(width) {
    const share = Math.log((width * this.unit) / this.#whole) / Math.log(this.#growth);
    return this.levels && clamp(share, 0, 1) * this.levels;
  }

  /** The part of the grid in view, in cells. */
  view(scale = 1) {
    const middle = this.#size / 2;
    const [top, left] = [this.node.scrollTop, this.node.scrollLeft].map(
      (scroll) => middle + (scroll / this.cell - middle) / scale,
    );
    return { top, left, span: (this.side - this.ruler) / this.cell / scale };
  }

  /** The cell in the middle of the view. */
  middle() {
    const { top, left, span } = this.view();
    const [row, col] = [top, left].map((first) => Math.floor(first + span / 2));
    return row * this.#size + col;
  }

  /** @param {Cell} cell */
  centre(cell) {
    const [y, x] = rowAndColumn(cell, this.#size).map(
      (index) => (index + 0.5) * this.cell - (this.side - this.ruler) / 2,
    );
    this.node.scrollTo(x, y);
  }

  /** Whether all of a cell is in view. @param {Cell} cell */
  shows(cell) {
    if (!this.zoom) return true;
    const { top, left, span } = this.view();
    const [row, col] = rowAndColumn(cell, this.#size);
    return row >= top && row + 1 <= top + span && col >= left && col + 1 <= left + span;
  }

  /** @param {Cell} cell */
  reveal(cell) {
    if (!this.shows(cell)) this.centre(cell);
  }

  /** @param {{ clientX: number, clientY: number }} pointer @returns {Cell | null} */
  cellAt({ clientX, clientY }) {
    const { top, left } = this.node.getBoundingClientRect();
    const offsets = [clientY - top, clientX - left].map((offset) => offset - this.ruler);
    if (offsets.some((offset) => offset < 0 || offset > this.side - this.ruler)) return null;
    const row = Math.floor((offsets[0] + this.node.scrollTop) / this.cell);
    const col = Math.floor((offsets[1] + this.node.scrollLeft) / this.cell);
    return row < this.#size && col < this.#size ? row * this.#size + col : null;
  }
}
