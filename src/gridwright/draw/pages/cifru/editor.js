// Typing a lock's numbers.

import { rich } from "../shared/dom.js";
import { labelled, lineField, sizeField, update } from "../shared/fields.js";
import { range, rowAndColumn } from "../shared/grid.js";
import { found, isInteger } from "../shared/header.js";
import { _ } from "../shared/language.js";
import { write } from "./format.js";
import { LockScene, symbols } from "./scene.js";
import { STEPS_PER_RING, SumsTable } from "./table.js";
import { addition, signed } from "./words.js";

/** @typedef {import("./lock.js").Lock} Lock */

/** @param {Lock} lock @param {Host} host @returns {Editor<Lock>} */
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
    host.change(write(size, numbers, size), sizes);
  });
  sizes.onfocus = () => {
    uncropped = lock;
  };

  const number = Object.assign(lineField("number"), { enterKeyHint: "next" });
  /** @param {Cell} cell */
  function typeIn(cell) {
    board.select(cell);
    number.value = String(lock.numbers[cell]);
    number.focus({ preventScroll: true });
    number.select();
  }
  number.onfocus = () => board.select(board.selected ?? 0);
  number.onkeydown = (event) => {
    if (event.key === "Enter" && !number.ariaInvalid)
      typeIn(((board.selected ?? 0) + 1) % lock.numbers.length);
  };
  number.oninput = () => {
    const word = number.value.trim().replace("−", "-");
    const cell = board.selected ?? 0;
    if (isInteger(word))
      host.change(
        write(
          lock.size,
          lock.numbers.map((old, at) => (at === cell ? word : old)),
          lock.size,
        ),
        number,
      );
    else host.refuse(found(word, () => _("a whole number")).describe(), number);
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
    show(solution) {
      lock = solution;
      update(sizes, String(lock.size));
      update(number, String(lock.numbers[board.selected ?? 0] ?? lock.numbers[0]));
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
