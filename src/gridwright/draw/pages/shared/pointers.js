// Mice and fingers on the board: taps, strokes and hovering.
//
// A mouse draws as soon as it is pressed. A finger that moves is scrolling or pinching, so it draws
// only after it has rested on a cell.

const HOLD_MS = 350;
/** How far, in pixels, a resting finger may drift. */
const SLOP = 10;

/**
 * @typedef {object} Surface
 * @property {(pointer: MouseEvent) => Cell | null} cellAt
 * @property {() => boolean} canDraw Whether the scene takes strokes.
 * @property {(cell: Cell | null) => void} tap A tap, or the start of a stroke.
 * @property {(from: Cell, to: Cell) => void} strokeTo
 * @property {(cell: Cell | null) => void} hover
 */

/** @param {HTMLElement} node @param {Surface} surface */
export function listenToPointers(node, surface) {
  /** @type {Cell | null} The last cell of the stroke being drawn. */
  let stroke = null;
  /** Whether the click that may follow ends a stroke, and is no tap. */
  let stroked = false;
  let hold = { timer: 0, x: 0, y: 0 };

  /** @param {Cell} cell */
  const begin = (cell) => {
    [stroke, stroked] = [cell, true];
    surface.tap(cell);
  };
  const end = () => {
    clearTimeout(hold.timer);
    stroke = null;
  };

  // A click takes no focus, so the arrows go on stepping while the pointer rests on a cell.
  node.onmousedown = (event) => event.preventDefault();
  node.onpointerdown = (event) => {
    const cell = surface.cellAt(event);
    stroked = false;
    if (cell === null || !surface.canDraw() || !event.isPrimary || event.button) return;
    node.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") begin(cell);
    else hold = { timer: setTimeout(() => begin(cell), HOLD_MS), x: event.pageX, y: event.pageY };
  };
  node.onpointermove = (event) => {
    const cell = surface.cellAt(event);
    if (Math.hypot(event.pageX - hold.x, event.pageY - hold.y) > SLOP) clearTimeout(hold.timer);
    if (stroke !== null && cell !== null) {
      surface.strokeTo(stroke, cell);
      stroke = cell;
    }
    if (event.pointerType !== "touch") surface.hover(cell);
  };
  node.onpointerup = node.onpointercancel = end;
  node.onpointerleave = () => surface.hover(null);
  node.onclick = (event) => {
    if (!stroked) surface.tap(surface.cellAt(event));
  };

  // A second finger, wherever it lands, makes a pinch.
  node.ownerDocument.onpointerdown = (event) => {
    if (!event.isPrimary) end();
  };
  // During a stroke the page neither scrolls nor opens the menu of a long press.
  /** @param {Event} event */
  const keepForStroke = (event) => {
    if (stroke !== null && event.cancelable) event.preventDefault();
  };
  node.addEventListener("touchmove", keepForStroke, { passive: false });
  node.addEventListener("contextmenu", keepForStroke);
}
