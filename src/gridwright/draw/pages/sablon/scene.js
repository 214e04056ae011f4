// The paper under the grille, as the board draws it.

import { code, DISC, rich, SQUARE, symbol } from "../shared/dom.js";
import { captionPlace, clamp } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { theme } from "../shared/theme.js";
import { orbit } from "./puzzle.js";

/** @typedef {"now" | "used" | "wrong"} Kind */
/** @typedef {{ cell: Cell, kind: Kind, tag?: number }} Mark A cell of the paper, which turns with it. */
/**
 * @typedef {object} Pose
 * @property {Cell[]} [holes] Without them there is no grille.
 * @property {(number | undefined)[]} [columns] For each hole its column of the message, if it has one.
 * @property {Mark[]} [marks]
 * @property {boolean} [ofOrbits] Whether the marks' tags are orbits, which must show at any size.
 * @property {Cell} [focus]
 */

const SMALLEST_FOR_TEXT = 7;
const COLOURS = { now: ["mark", "ink"], used: ["good-soft", "good"], wrong: ["bad-soft", "bad"] };

/** @param {string} character */
export const visible = (character) => (character === " " ? "␣" : character);

/** @param {string[]} characters */
export const quoted = (characters) => code(characters.map(visible).join("\u00a0"));

export const symbols = {
  grille: () => symbol("grille", "M0 0h20v20H0zM6 6v8h8V6z", _("the grille, with a hole")),
  corner: () => symbol("corner", "M3 3h14L3 17z", _("the paper's first corner")),
  /** @param {Kind} kind @param {string} meaning */
  mark: (kind, meaning) =>
    symbol(kind, { now: SQUARE, used: DISC, wrong: `${SQUARE}L18 18` }[kind], meaning),
  /** @param {string} meaning */
  tag: (meaning) => symbol("tag", "M2 2h16v16H2zM8 6v2h1.5v7h2V5z", meaning),
};

/** @implements {Scene} */
export class PaperScene {
  /** @type {Pose} */
  pose = {};
  /** How far the paper has turned. */
  quarters = 0;
  /** @type {Scene["press"]} */
  press;

  /** @param {import("./puzzle.js").Puzzle} puzzle @param {string} hint */
  constructor(puzzle, hint = _("Tap a cell to see what a hole there would show.")) {
    this.puzzle = puzzle;
    this.size = puzzle.size;
    this.hint = hint;
    this.smallestForTags = 15 + 7 * String(puzzle.holeCount).length;
    this.legible = this.smallestForTags / 0.8;
  }

  /** The view zooms out during a turn, just enough to keep the paper's corners in it. */
  scale() {
    const angle = (Math.PI / 2) * (this.quarters % 1);
    return 1 / (Math.cos(angle) + Math.sin(angle));
  }

  /** @param {Cell} cell */
  describe(cell) {
    const where = captionPlace(cell, this.size);
    if (cell === this.puzzle.centre)
      return _("{place} is the centre. It is never a hole, which would show it four times.", {
        place: where,
      });
    const { holes = [], columns = [] } = this.pose;
    const hole = columns[holes.indexOf(cell)] ?? -1;
    const template =
      hole < 0
        ? _("{place}: in the four readings, a hole here would show {shown}.")
        : _("{place} is hole {hole}. In the four readings it shows {shown}.");
    return rich(template, { place: where, hole: hole + 1, shown: quoted(this.puzzle.shown(cell)) });
  }

  /** @param {Pen} pen @param {Board} board */
  draw(pen, board) {
    const { holes, marks = [], ofOrbits, focus } = this.pose;
    this.#onPaper(pen, board, () => {
      board.rule(pen, "paper", "paper-line");
      for (const mark of marks) this.#drawMark(pen, board, mark, true);
    });
    if (holes) this.#drawGrille(pen, board, holes);
    this.#onPaper(pen, board, () => {
      for (const mark of holes ? marks : []) this.#drawMark(pen, board, mark, false);
      const leg = Math.max(board.cell * 0.3, 8);
      pen.fillStyle = theme("corner");
      pen.fill(new Path2D(`M0 0h${leg}L0 ${leg}z`));
    });
    if (board.cell >= SMALLEST_FOR_TEXT) this.#drawCharacters(pen, board);
    const roomy = board.cell >= this.smallestForTags || Boolean(ofOrbits);
    if (!roomy && focus !== undefined) board.ring(pen, focus, "accent");
    this.#drawTags(pen, board, roomy);
    if (board.picked === null) return;
    for (const mate of orbit(board.picked, this.size).slice(1))
      board.outline(pen, board.at(mate), "accent", true);
  }

  /** Draw with the pen turned as the paper is. @param {Pen} pen @param {Board} board @param {() => void} draw */
  #onPaper(pen, board, draw) {
    const middle = (this.size * board.cell) / 2;
    pen.save();
    pen.translate(middle, middle);
    pen.rotate((-this.quarters * Math.PI) / 2);
    pen.translate(-middle, -middle);
    draw();
    pen.restore();
  }

  /** Its outline is drawn again over the grille, to keep its contrast. @param {Pen} pen @param {Board} board @param {Mark} mark @param {boolean} filled */
  #drawMark(pen, board, { cell, kind }, filled) {
    const side = board.cell;
    const [y, x] = board.at(cell).map((index) => index * side);
    [pen.fillStyle, pen.strokeStyle] = COLOURS[kind].map(theme);
    if (side < SMALLEST_FOR_TEXT && kind === "used") {
      pen.fillStyle = theme("good");
      return pen.fillRect(x + side / 4, y + side / 4, side / 2, side / 2);
    }
    pen.lineWidth = clamp(side / 20, 0.75, 3);
    pen.beginPath();
    if (kind === "used") pen.arc(x + side / 2, y + side / 2, side * 0.42, 0, 2 * Math.PI);
    else pen.rect(x, y, side, side);
    if (filled) pen.fill();
    if (kind === "wrong") pen.lineTo(x + side, y + side);
    pen.stroke();
  }

  /** @param {Pen} pen @param {Board} board @param {Cell[]} holes */
  #drawGrille(pen, board, holes) {
    const side = board.cell;
    const card = new Path2D();
    card.rect(0, 0, this.size * side, this.size * side);
    for (const [row, col] of holes.map((hole) => board.at(hole)))
      card.rect(col * side, row * side, side, side);
    pen.fillStyle = theme("grille");
    pen.fill(card, "evenodd");
    pen.strokeStyle = theme("grille-edge");
    pen.lineWidth = clamp(side / 20, 0.75, 3);
    pen.stroke(card);
  }

  /**
   * The characters travel with the paper but stay upright. They are drawn over the grille, fainter
   * where it covers them, so that they keep their contrast.
   * @param {Pen} pen @param {Board} board
   */
  #drawCharacters(pen, board) {
    const { size, pose } = this;
    const side = board.cell;
    const lit = new Set(pose.marks?.filter(({ kind }) => kind === "now").map((mark) => mark.cell));
    const open = new Set(pose.holes);
    const [cos, sin] = [Math.cos, Math.sin].map((wave) => wave((this.quarters * Math.PI) / 2));
    const middle = (size - 1) / 2;
    /** @type {Record<string, [string, number, number][]>} */
    const inks = { covered: [], ink: [], "on-mark": [] };
    for (const [cell, character] of this.puzzle.paper.entries()) {
      const [down, across] = [Math.floor(cell / size) - middle, (cell % size) - middle];
      const [row, col] = [middle + down * cos - across * sin, middle + across * cos + down * sin];
      if (!board.shows(row, col)) continue;
      const covered = pose.holes && !open.has(Math.round(row) * size + Math.round(col));
      const ink = lit.has(cell) && !covered ? "on-mark" : covered ? "covered" : "ink";
      inks[ink].push([visible(character), (col + 0.5) * side, (row + 0.56) * side]);
    }
    for (const [ink, texts] of Object.entries(inks)) {
      const weight = ink === "covered" ? "" : "bold";
      pen.font = `${weight} ${Math.max(side * 0.54, Math.min(side * 0.85, 12))}px ${theme("mono")}`;
      pen.fillStyle = theme(ink);
      for (const text of texts) pen.fillText(...text);
    }
  }

  /**
   * Small numbers in the corners of cells. Where cells have no room, only the numbers that the
   * sentence is about are drawn, beside their cells.
   * @param {Pen} pen @param {Board} board @param {boolean} roomy
   */
  #drawTags(pen, board, roomy) {
    const { holes = [], marks = [], columns, focus } = this.pose;
    /** @type {{ cell: Cell, tag?: number, kind?: Kind }[]} */
    const tags =
      columns?.map((column, index) => ({ cell: holes[index], tag: (column ?? -1) + 1 })) ?? marks;
    const height = clamp(board.cell * 0.28, roomy ? 10 : 12, 36);
    pen.font = `bold ${height * 0.85}px ${theme("sans")}`;
    for (const { cell, tag, kind = "used" } of tags) {
      const [row, col] = board.at(cell);
      if (!tag || !board.shows(row, col) || !(roomy || cell === focus || kind !== "used")) continue;
      const width = Math.max(pen.measureText(String(tag)).width + 2, height * 0.8);
      const x = Math.max((col + 1) * board.cell - width, 0);
      const y = roomy ? row * board.cell : row ? row * board.cell - height : board.cell;
      pen.fillStyle = theme("grille-edge");
      pen.fillRect(x, y, width, height);
      pen.fillStyle = theme("card");
      pen.fillText(String(tag), x + width / 2, y + height * 0.56);
    }
  }
}
