// The lock, as the board draws it.

import { rich, SQUARE, strong, symbol } from "../shared/dom.js";
import { captionPlace, range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { Mosaic, SMALLEST_FOR_SHAPES } from "../shared/mosaic.js";
import { theme } from "../shared/theme.js";
import { largest } from "./lock.js";
import { signed } from "./words.js";

/**
 * @typedef {object} Pose
 * @property {(ring: number) => number} quarters The clockwise quarter turns that a ring has taken.
 * @property {(ring: number) => number} [midway] The turns as drawn, fractional while it moves.
 * @property {(ring: number) => number | undefined} counted The side that counts, wherever it lies.
 * @property {(ring: number) => keyof typeof TONES} [tone] How that side is shown; "good" by default.
 * @property {number} [ring] The ring at work.
 * @property {number} [adding] Its side that is being added up.
 */

const LONGEST_LABEL = 7;
const SMALLEST_FONT = 6;
const READABLE_FONT = 9;
/** The colours of a side that counts: its ground, and its outline and digits. */
const TONES = {
  good: ["good-soft", "good"],
  bad: ["bad-soft", "bad"],
  unchecked: ["mark", "on-mark"],
};

export const symbols = {
  adding: () => symbol("adding", SQUARE, _("the side being added up")),
  /** @param {string} meaning */
  counted: (meaning) => symbol("counted", SQUARE, meaning),
  /** @param {string} meaning */
  unchecked: (meaning) => symbol("adding", SQUARE, meaning),
};

/** A number short enough for a cell: "−1.2e30" stands for a long one. @param {bigint} number */
function label(number) {
  const text = signed(number);
  if (text.length <= LONGEST_LABEL) return text;
  const [sign, digits] = number < 0 ? ["−", text.slice(1)] : ["", text];
  return `${sign}${digits[0]}.${digits[1]}e${digits.length - 1}`;
}

/** @implements {Scene} */
export class LockScene {
  /** @type {Scene["press"]} */
  press;
  /** @type {string[]} Made when they are first drawn. */
  #labels = [];
  #widest;
  /** @type {Mosaic | null} While drawing small cells. */
  #mosaic = null;
  /** Where each number lies between the least and the greatest, from 0 to 1. */
  #shares;

  /** @param {import("./lock.js").Lock} lock @param {Pose} pose */
  constructor(lock, pose, hint = _("Tap a cell to see its number and its ring.")) {
    const { numbers } = lock;
    const [least, most] = [numbers.reduce((a, b) => (b < a ? b : a)), largest(numbers)];
    this.lock = lock;
    this.pose = pose;
    this.hint = hint;
    this.size = lock.size;
    this.#widest = Math.max(label(least).length, label(most).length, 2);
    if (Math.max(signed(least).length, signed(most).length) > LONGEST_LABEL)
      this.#widest = Math.max(this.#widest, LONGEST_LABEL);
    const shift = BigInt(Math.max((most - least).toString(2).length - 50, 0));
    const spread = Number((most - least) >> shift) || 1;
    this.#shares = numbers.map((number) => Number((number - least) >> shift) / spread);
    this.legible = 10 * this.#widest + 8;
    this.readable = READABLE_FONT / this.#fontSize({ cell: 1 });
  }

  /** @param {Cell} cell */
  describe(cell) {
    const { lock } = this;
    const ring = lock.ringOf(cell);
    const track = lock.tracks[ring] ?? [cell];
    const moved = cell === lock.centre ? 0 : this.pose.quarters(ring) * lock.span(ring);
    const source = track.at((track.indexOf(cell) - moved) % track.length) ?? cell;
    const template =
      cell === lock.centre
        ? _("{place}: {number}, the centre, which is not counted.")
        : _("{place}: {number}, in ring {ring}.");
    return rich(template, {
      place: captionPlace(cell, lock.size),
      number: strong(signed(lock.numbers[source])),
      ring: ring + 1,
    });
  }

  /** @param {Pen} pen @param {Board} board */
  draw(pen, board) {
    for (const ring of range(Math.ceil(this.size / 2))) this.#drawRing(pen, board, ring);
    const { ring, adding } = this.pose;
    if (ring !== undefined && adding !== undefined) {
      // In a large lock a side is a hairline, so its mark spills over.
      const spill = Math.max(0, 4 / board.cell - 0.5);
      const [row, col, rows, cols] = this.#block(ring, adding);
      const block = [row - spill, col - spill, rows + 2 * spill, cols + 2 * spill];
      shade(pen, board, "mark", block);
      board.outline(pen, block, "ink");
    }
    this.#mosaic = board.cell < SMALLEST_FOR_SHAPES ? new Mosaic(this.size) : null;
    for (const ring of range(this.lock.tracks.length)) this.#drawNumbers(pen, board, ring);
    this.#ink(pen, board, "italic", "muted");
    if (this.lock.centre >= 0)
      this.#put(pen, board, this.lock.centre, ...board.at(this.lock.centre));
    this.#mosaic?.draw(pen, board.cell);
  }

  /** @param {number} ring */
  #seen(ring) {
    return (this.pose.midway ?? this.pose.quarters)(ring);
  }

  /** A side's first row and column, and how many of each. @param {number} ring @param {number} side */
  #block(ring, side) {
    const span = this.lock.span(ring);
    const corner = [side === 2 ? ring + span : ring, side === 1 ? ring + span : ring];
    return side % 2 ? [...corner, span + 1, 1] : [...corner, 1, span + 1];
  }

  /** @param {Pen} pen @param {Board} board @param {number} ring */
  #drawRing(pen, board, ring) {
    const { pose, lock } = this;
    const ground = ring === pose.ring ? "accent-soft" : ring % 2 ? "odd-ring" : "card";
    for (const side of range(4)) shade(pen, board, ground, this.#block(ring, side));
    const counted = ring < lock.tracks.length ? pose.counted(ring) : undefined;
    if (counted !== undefined && this.#seen(ring) === pose.quarters(ring)) {
      const side = (counted + pose.quarters(ring)) & 3;
      const block = this.#block(ring, side);
      const [fill, outline] = TONES[pose.tone?.(ring) ?? "good"];
      shade(pen, board, fill, block);
      if (board.cell >= 12)
        board.outline(
          pen,
          block.map((cells, at) => cells + (at < 2 ? 0.07 : -0.14)),
          outline,
        );
    }
    const [corner, width] = [ring * board.cell, (lock.span(ring) + 1) * board.cell];
    Object.assign(pen, {
      strokeStyle: theme(board.cell < 16 && ring ? "line" : "edge"),
      lineWidth: 1,
    });
    if (board.cell >= 5 || !ring) pen.strokeRect(corner, corner, width, width);
  }

  /** The side being added up is bold, or else the side that counts. @param {Pen} pen @param {Board} board @param {number} ring */
  #drawNumbers(pen, board, ring) {
    const { pose, lock } = this;
    const [track, span] = [lock.tracks[ring], lock.span(ring)];
    const adding = ring === pose.ring ? pose.adding : undefined;
    const side = adding ?? pose.counted(ring);
    const resting = this.#seen(ring) === pose.quarters(ring);
    const tone = adding === undefined ? (pose.tone?.(ring) ?? "good") : "unchecked";
    // Dark digits need the yellow ground, which a turning ring does not have.
    const emphasis = tone === "unchecked" && !resting ? "ink" : TONES[tone][1];
    const moved = (((this.#seen(ring) % 4) + 4) % 4) * span;
    const aside =
      pose.ring !== undefined && ring !== pose.ring && this.#fontSize(board) < SMALLEST_FONT;
    for (const bold of [false, true]) {
      const colour = bold ? emphasis : aside ? "edge" : "ink";
      this.#ink(pen, board, bold ? "bold" : "", colour);
      for (let steps = 0; steps < track.length; steps++) {
        const onSide = side !== undefined && (steps + (4 - side) * span) % track.length <= span;
        if (onSide !== bold) continue;
        // Along a ring, the row and the column each rise, rest, fall and rest.
        const way = (steps + moved) % track.length;
        const row = Math.max(Math.min(way - span, 4 * span - way, span), 0);
        const col = Math.max(Math.min(way, 3 * span - way, span), 0);
        this.#put(pen, board, track[steps], ring + row, ring + col);
      }
    }
  }

  /** @param {{ cell: number }} board */
  #fontSize({ cell }) {
    return Math.min(cell * 0.42, (cell * 1.3) / this.#widest);
  }

  /** @param {Pen} pen @param {Board} board @param {string} style @param {string} colour */
  #ink(pen, board, style, colour) {
    if (this.#mosaic) return this.#mosaic.use(colour);
    const size = this.#fontSize(board);
    if (size >= SMALLEST_FONT) pen.font = `${style} ${size}px ${theme("sans")}`;
    pen.fillStyle = theme(colour);
  }

  /** A cell's number or, where there is no room for digits, a square or a shade to match it. @param {Pen} pen @param {Board} board @param {Cell} cell @param {number} row @param {number} col */
  #put(pen, board, cell, row, col) {
    if (this.#mosaic) return this.#mosaic.set(row, col, 0.1 + 0.6 * this.#shares[cell]);
    if (!board.shows(row, col)) return;
    const [x, y] = [(col + 0.5) * board.cell, (row + 0.5) * board.cell];
    if (this.#fontSize(board) >= SMALLEST_FONT) {
      this.#labels[cell] ??= label(this.lock.numbers[cell]);
      return pen.fillText(this.#labels[cell], x, y + board.cell * 0.02);
    }
    const side = board.cell * (0.15 + 0.55 * this.#shares[cell]);
    pen.fillRect(x - side / 2, y - side / 2, side, side);
  }
}

/** @param {Pen} pen @param {Board} board @param {string} colour @param {number[]} block */
function shade(pen, { cell }, colour, [row, col, rows, cols]) {
  pen.fillStyle = theme(colour);
  pen.fillRect(col * cell, row * cell, cols * cell, rows * cell);
}
