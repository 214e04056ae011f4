// Typing a lock's numbers.

import { rich } from "../shared/dom.js";
import { integerIn, labelled, lineField, sizeField } from "../shared/fields.js";
import { range, rowAndColumn } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { typedInteger } from "../shared/numbers.js";
import { write } from "./format.js";
import { LockScene, symbols } from "./scene.js";
import { STEPS_PER_RING, SumsTable } from "./table.js";
import { addition, signed } from "./words.js";

/** @typedef {import("./lock.js").Lock} Lock */

/** @param {Lock} lock @param {Host} host @returns {Editor<Lock, Lock>} */
export function editor(lock, host) {
  const { board } = host;
  const table = new SumsTable();
  /** On the way to 20, a typed size is 2, and that must not lose numbers. */
  let uncropped = lock;

  const sizes = sizeField("N", host, (size) => {
    const numbers = range(size * size).map((cell) => {
      const [row, col] = rowAndColumn(cell, size);
      return Math.max(row, col) < uncropped.size
        ? uncropped.numbers[row * uncropped.size + col]
        : 0n;
    });
    host.change(write(size, numbers, size), { field: sizes });
  });
  sizes.onfocus = () => {
    uncropped = lock;
  };

  const number = Object.assign(lineField("number"), { enterKeyHint: "next" });
  /** @param {Cell} cell */
  function typeIn(cell) {
    board.select(cell);
    host.release(number);
    host.refresh();
    number.focus({ preventScroll: true });
    number.select();
  }
  number.onfocus = () => board.select(board.selected ?? 0);
  number.onkeydown = (event) => {
    if (event.key === "Enter" && typedInteger(number.value) !== null)
      typeIn(((board.selected ?? 0) + 1) % lock.numbers.length);
  };
  number.oninput = () => {
    const typed = integerIn(number, () => _("a whole number"), host);
    if (typed === null) return;
    const numbers = lock.numbers.with(board.selected ?? 0, typed);
    host.change(write(lock.size, numbers, lock.size), { field: number });
  };

  const sceneNow = () => {
    const { best } = lock;
    const hint = _("Tap a cell and type its number. Enter goes on to the next.");
    return Object.assign(
      new LockScene(lock, { quarters: () => 0, counted: (ring) => best[ring] }, hint),
      { press: typeIn },
    );
  };

  return {
    scene: sceneNow(),
    tools: [labelled("N", sizes), labelled(_("Number"), number)],
    panels: [table.node],
    legend: [symbols.counted(_("a best side"))],
    take(latest) {
      lock = latest;
      return [
        [sizes, String(lock.size)],
        [number, String(lock.numbers[board.selected ?? 0] ?? lock.numbers[0])],
      ];
    },
    show() {
      table.show(lock, STEPS_PER_RING * (lock.tracks.length + 1));
      this.scene = sceneNow();
      const sum = addition(lock.best.map((side, ring) => lock.sums[ring][side]));
      return {
        heading: _("The best total: {total}", { total: signed(lock.total(lock.best)) }),
        story: rich(_("The marked sides go to the top: {sum}."), { sum }),
      };
    },
  };
}
