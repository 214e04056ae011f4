// The board: a scene on a canvas, with rulers, zoom, and a cell picked by pointer or keys.

import { box, element, enable, fill, iconButton } from "./dom.js";
import { clamp, range, rowAndColumn } from "./grid.js";
import { _ } from "./language.js";
import { listenToPointers } from "./pointers.js";
import { theme } from "./theme.js";
import { Viewport } from "./viewport.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** In pixels, for a scene that does not say. */
const SMALLEST_READABLE = 14;

export class Board {
  /** @type {Cell | null} Picked by a click, a tap or the keys. It stays until another is. */
  selected = null;
  /** @type {Cell | null} */
  #hovered = null;
  /** @type {Cell | null} The cell that the narration is about. */
  #followed = null;
  /** @type {Cell | null} Where a mistake is. */
  #flagged = null;
  /** @type {"auto" | "close-up" | "manual"} Who set the zoom. The user's own is left alone. */
  #zoomedBy = "auto";
  /** @type {Scene} */
  #scene = { size: 1, legible: 1, hint: "", draw() {}, describe: () => "" };
  #stale = false;
  #viewport = new Viewport();
  #view = { top: 0, left: 0, span: 1 };
  #canvas = element("canvas", { id: "picture", ariaHidden: "true" });
  caption = element("p", { id: "cell", ariaLive: "polite" });
  #zoomOut = iconButton("zoom-out", _("Zoom out"), "M5 11h14v2H5z", () => this.zoomBy(-1));
  #zoomIn = iconButton("zoom-in", _("Zoom in"), "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z", () =>
    this.zoomBy(1),
  );
  #zoom = box("buttons", this.#zoomOut, this.#zoomIn);
  node = box(
    "stage",
    box("board", this.#canvas, this.#viewport.node),
    box("under-board", this.caption, this.#zoom),
  );

  constructor() {
    const { node } = this.#viewport;
    node.ariaLabel = _(
      "The grid. The arrow keys pick a cell, Enter presses it, and Escape lets go.",
    );
    node.onscroll = () => this.paint();
    node.onkeydown = (event) => this.#onKey(event);
    listenToPointers(node, {
      cellAt: (pointer) => this.#viewport.cellAt(pointer),
      canDraw: () => Boolean(this.#scene.drag),
      tap: (cell) => this.#tap(cell),
      strokeTo: (from, to) => this.#strokeTo(from, to),
      hover: (cell) => this.#hover(cell),
    });
    new ResizeObserver(() => node.isConnected && this.show(this.#scene)).observe(node);
  }

  /** The side of a cell, in pixels. */
  get cell() {
    return this.#viewport.cell;
  }

  get picked() {
    return this.#hovered ?? this.selected;
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.size !== this.#scene.size) {
      this.selected = this.#hovered = this.#followed = this.#flagged = null;
      [this.#viewport.zoom, this.#zoomedBy] = [0, "auto"];
    }
    this.#scene = scene;
    this.#layOut();
    this.#describe();
    this.paint();
  }

  /** Switch to another scene, which the next `follow` draws. @param {Scene} scene */
  prepare(scene) {
    const before = this.#scene;
    if (scene.size !== before.size) return this.show(scene);
    this.#scene = scene;
    if (scene.legible !== before.legible) this.#layOut();
  }

  /** Redraw, and scroll to the narration's cell unless the user has selected one. @param {Narration} narration */
  follow({ focus, tone, closeUp }) {
    this.#followed = focus ?? null;
    this.#flagged = tone === "wrong" ? this.#followed : null;
    this.selected = this.#flagged ?? this.selected;
    const cell = this.#flagged ?? (this.selected === null ? this.#followed : null);
    if (closeUp && cell !== null) this.#closeIn(cell);
    // Zooming out under a finger that is mending a mistake would make it miss.
    else if (!closeUp && !this.#scene.press) this.endCloseUp();
    if (cell !== null) this.#viewport.reveal(cell);
    this.#describe();
    this.paint();
  }

  /** Zoom in just enough to read the grid around a cell. @param {Cell} cell */
  #closeIn(cell) {
    if (this.#zoomedBy === "manual") return;
    const zoom = this.#viewport.zoomFor(this.#scene.readable ?? SMALLEST_READABLE);
    if (!zoom) return;
    this.#setZoom(zoom, "close-up");
    this.#viewport.centre(cell);
  }

  endCloseUp() {
    if (this.#zoomedBy === "close-up") this.#setZoom(0, "auto");
  }

  /** @param {number} zoom @param {"auto" | "close-up" | "manual"} by */
  #setZoom(zoom, by) {
    this.#zoomedBy = by;
    if (zoom === this.#viewport.zoom) return;
    this.#viewport.zoom = zoom;
    this.#layOut();
  }

  /** @param {Cell | null} cell */
  select(cell) {
    [this.selected, this.#hovered] = [cell, null];
    if (cell !== null) this.#viewport.reveal(cell);
    this.#describe();
    this.paint();
  }

  /** Zoom in or out by some levels, keeping the cell of most interest in the middle. @param {number} levels */
  zoomBy(levels) {
    const viewport = this.#viewport;
    const middle = viewport.middle();
    const landmark = this.#scene.landmark?.(middle) ?? middle;
    const target =
      this.selected ?? this.#followed ?? (viewport.shows(landmark) ? landmark : middle);
    this.#setZoom((levels > 0 ? Math.floor : Math.ceil)(viewport.zoom) + levels, "manual");
    viewport.centre(target);
    this.paint();
  }

  /** Schedule one redraw for the end of the current event. */
  paint() {
    if (!this.#stale) queueMicrotask(() => this.#draw());
    this.#stale = true;
  }

  #draw() {
    this.#stale = false;
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    const { side, ruler, cell } = this.#viewport;
    const scale = this.#scene.scale?.() ?? 1;
    this.#view = this.#viewport.view(scale);
    const density = this.#canvas.width / side;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, side, side);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    // The rulers are true only at full scale.
    if (scale > 0.999) this.#drawRulers(pen);
    pen.save();
    pen.beginPath();
    pen.rect(ruler - 3, ruler - 3, side, side);
    pen.clip();
    pen.transform(scale, 0, 0, scale, ruler, ruler);
    pen.translate(-this.#view.left * cell, -this.#view.top * cell);
    this.#scene.draw(pen, this);
    for (const picked of new Set([this.selected, this.#hovered]))
      if (picked !== null) this.outline(pen, this.at(picked), "accent");
    if (this.#flagged !== null) this.ring(pen, this.#flagged, "bad");
    pen.restore();
  }

  /** @param {Cell} cell */
  at(cell) {
    return rowAndColumn(cell, this.#scene.size);
  }

  /** While drawing: whether any of a cell is in view. Fractions are allowed. @param {number} row @param {number} col */
  shows(row, col) {
    const { top, left, span } = this.#view;
    return row + 1 > top && row < top + span && col + 1 > left && col < left + span;
  }

  /** Frame a block of cells, with a halo that shows on any ground. @param {Pen} pen @param {number[]} block Its first row and column, and perhaps how many of each. @param {string} colour */
  outline(pen, [row, col, rows = 1, cols = 1], colour, dashed = false) {
    const frame = new Path2D();
    frame.rect(col * this.cell, row * this.cell, cols * this.cell, rows * this.cell);
    this.#trace(pen, frame, colour, clamp(this.cell / 10, 1.5, 3 * this.#viewport.unit), dashed);
  }

  /** Circle a cell, however small, to catch the eye. @param {Pen} pen @param {Cell} cell @param {string} colour */
  ring(pen, cell, colour) {
    const [y, x] = this.at(cell).map((index) => (index + 0.5) * this.cell);
    const circle = new Path2D();
    circle.arc(x, y, Math.max(this.cell * 0.52, this.cell * 0.3 + 9), 0, 2 * Math.PI);
    this.#trace(pen, circle, colour, 3 * this.#viewport.unit, false);
  }

  /** Fill the grid, and draw its border and, if they have room, its lines. @param {Pen} pen @param {string} ground @param {string} lines */
  rule(pen, ground, lines) {
    const side = this.#scene.size * this.cell;
    pen.fillStyle = theme(ground);
    pen.fillRect(0, 0, side, side);
    pen.fillStyle = theme(lines);
    for (const line of this.cell < 8 ? [] : range(this.#scene.size)) {
      pen.fillRect(0, line * this.cell - 0.5, side, 1);
      pen.fillRect(line * this.cell - 0.5, 0, 1, side);
    }
    pen.lineWidth = 1;
    pen.strokeStyle = theme("edge");
    pen.strokeRect(0, 0, side, side);
  }

  /** @param {Pen} pen @param {Path2D} path @param {string} colour @param {number} width @param {boolean} dashed */
  #trace(pen, path, colour, width, dashed) {
    pen.save();
    Object.assign(pen, { lineJoin: "round", strokeStyle: theme("card"), lineWidth: width + 2 });
    pen.stroke(path);
    pen.setLineDash(dashed ? [2 * width, 1.5 * width] : []);
    Object.assign(pen, { strokeStyle: theme(colour), lineWidth: width });
    pen.stroke(path);
    pen.restore();
  }

  /** Round numbers, and in bold the row and the column that a sentence names. @param {Pen} pen */
  #drawRulers(pen) {
    const { cell, side, ruler, unit, node } = this.#viewport;
    const every = [1, 2, 5, 10, 20, 50].find((cells) => cells * cell >= 22 * unit) ?? 100;
    const named = this.#flagged ?? this.picked ?? this.#followed;
    for (const [axis, scroll] of [node.scrollTop, node.scrollLeft].entries()) {
      const marked = named === null ? -Infinity : this.at(named)[axis] + 1;
      for (let number = 1; number <= this.#scene.size; number++) {
        const at = ruler + (number - 0.5) * cell - scroll;
        const crowded = Math.abs(number - marked) * cell < 22 * unit;
        if (at <= ruler || at >= side || (number !== marked && (number % every || crowded)))
          continue;
        const label = String(number);
        pen.font = `${number === marked ? "bold" : ""} ${11 * unit}px ${theme("sans")}`;
        pen.fillStyle = theme(number === marked ? "ink" : "muted");
        if (axis)
          pen.fillText(label, Math.min(at, side - pen.measureText(label).width / 2), ruler / 2);
        else pen.fillText(label, ruler / 2 - 2, Math.min(at, side - 5 * unit), ruler - 4);
      }
    }
  }

  #layOut() {
    const viewport = this.#viewport;
    viewport.layOut(this.#scene);
    this.#canvas.width = this.#canvas.height = Math.round(viewport.side * devicePixelRatio);
    this.#canvas.style.width = this.#canvas.style.height = `${viewport.side}px`;
    this.#zoom.hidden = viewport.levels === 0;
    enable(this.#zoomOut, viewport.zoom > 0);
    enable(this.#zoomIn, viewport.zoom < viewport.levels);
  }

  /** A quick pointer skips cells, so the line between two is filled in. @param {Cell} from @param {Cell} to */
  #strokeTo(from, to) {
    const [[row, col], [lastRow, lastCol]] = [this.at(from), this.at(to)];
    const length = Math.max(Math.abs(lastRow - row), Math.abs(lastCol - col));
    const cells = range(length).map((index) => {
      const share = (index + 1) / length;
      return (
        Math.round(row + (lastRow - row) * share) * this.#scene.size +
        Math.round(col + (lastCol - col) * share)
      );
    });
    this.selected = to;
    if (length) this.#scene.drag?.(cells);
  }

  /** @param {Cell | null} cell */
  #tap(cell) {
    if (cell !== null && this.#scene.press) return this.#press(cell);
    // So that the arrows step again.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.select(cell === this.selected ? null : cell);
  }

  /** @param {Cell} cell */
  #press(cell) {
    this.selected = cell;
    this.#scene.press?.(cell);
  }

  /** @param {Cell | null} cell */
  #hover(cell) {
    if (cell === this.#hovered) return;
    this.#hovered = cell;
    this.#describe();
    this.paint();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { size, press } = this.#scene;
    const move = ARROWS[event.key];
    if (event.altKey) return;
    if (event.key === "Escape") {
      this.select(null);
      this.#viewport.node.blur();
    } else if (move && this.selected === null) this.select(this.#followed ?? 0);
    else if (move && this.selected !== null) {
      const [row, col] = this.at(this.selected).map((index, axis) =>
        clamp(index + move[axis], 0, size - 1),
      );
      this.select(row * size + col);
    } else if (press && this.selected !== null && ["Enter", " "].includes(event.key))
      this.#press(this.selected);
    else return;
    event.preventDefault();
  }

  #describe() {
    const { picked } = this;
    fill(this.caption, picked === null ? this.#scene.hint : this.#scene.describe(picked));
    this.caption.className = picked === null ? "" : "picked";
  }
}
