// The message, as a line and as a table with a column for each hole.

import { card, element, fill, scroller, scrollToMiddle } from "../shared/dom.js";
import { range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { visible } from "./scene.js";

/** @typedef {(reading: number, hole: number) => import("./scene.js").Kind | ""} Shading */

export class NeedsTable {
  #entries;
  #scroller;

  /** @param {import("./puzzle.js").Puzzle} puzzle */
  constructor({ message, holeCount }) {
    const holes = range(holeCount);
    this.#entries = range(4).map((reading) =>
      holes.map((hole) => element("td", {}, visible(message[reading * holeCount + hole]))),
    );
    /** @type {(scope: string, text: string) => Node} */
    const header = (scope, text) => element("th", { scope }, text);
    const table = element(
      "table",
      { id: "needs" },
      element(
        "tr",
        {},
        header("col", _("Hole")),
        holes.map((hole) => header("col", `${hole + 1}`)),
      ),
      this.#entries.map((row, reading) =>
        element("tr", {}, header("row", _("Reading {reading}", { reading: reading + 1 })), row),
      ),
    );
    this.#scroller = scroller(_("The message in four rows, with a column for each hole"), table);
    this.node = card(_("What each hole must show"), this.#scroller);
    this.node.hidden = !holeCount;
  }

  /** @param {Shading} shading @param {number} column The one to keep in view. */
  show(shading, column) {
    for (const [reading, row] of this.#entries.entries()) {
      for (const [hole, entry] of row.entries()) {
        const kind = shading(reading, hole);
        if (entry.className !== kind) entry.className = kind;
      }
    }
    const entry = this.#entries[0][column];
    if (entry) scrollToMiddle(this.#scroller, entry, "left");
  }
}

/** For a puzzle that cannot be solved, a line that says so. @param {import("./solving.js").Solution} solution */
export const misfitNotice = ({ misfit }) =>
  misfit ? element("p", { id: "misfit" }, _("No grille fits")) : undefined;

export class MessageLine {
  node = element("p", { id: "message", tabIndex: 0, role: "group" });

  constructor() {
    this.node.ariaLabel = _("The message so far");
  }

  /** The first characters, the last of them perhaps marked, and dots for the rest. @param {string[]} message @param {number} read */
  show(message, read, justNow = false) {
    const old = justNow ? read - 1 : read;
    const newest = element("mark", {}, message.slice(old, read).join(""));
    const unread = element(
      "span",
      { className: "unread", ariaHidden: "true" },
      "·".repeat(message.length - read),
    );
    this.node.hidden = !message.length;
    fill(this.node, [message.slice(0, old).join(""), newest, unread]);
    scrollToMiddle(this.node, newest, "left");
  }
}
