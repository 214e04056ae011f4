/** @import { Stage } from "./stage.js" */

/** Pixels of the wheel that double the zoom. A pinch on a touchpad comes as a wheel with Ctrl. */
const WHEEL = 200;
const PINCH = 60;
const LINE = 33;

/**
 * Dragging, pinching, the wheel and drawing.
 * @param {Stage} stage
 * @param {() => boolean} ownsWheel false while the wheel should scroll the page round the viewer
 */
export function listenForGestures(stage, ownsWheel) {
  const { canvas, marks } = stage;
  /** @type {Map<number, Point>} */
  const held = new Map();
  /** @type {{ from: Point, begun: boolean } | null} */
  let stroke = null;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.x - box.width / 2, y: event.clientY - box.y - box.height / 2 };
  };

  /** @param {Point} to */
  const drawTo = (to) => {
    if (!stroke) return;
    stage.settle();
    stage.send([
      "draw",
      !stroke.begun,
      ...[stroke.from.x, stroke.from.y, to.x, to.y].map(Math.round),
    ]);
    stroke = { from: to, begun: true };
  };

  /** The middle of the fingers that are down, and how far apart they are. */
  const grip = () => {
    const [one, other = one] = held.values();
    const spread = Math.hypot(one.x - other.x, one.y - other.y);
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
  };

  canvas.onpointerdown = (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, point);
    const draws = marks.drawing && event.button === 0 && held.size === 1;
    stroke = draws ? { from: point, begun: false } : null;
    // A finger may be the first of two, so it draws only once it has moved or lifted.
    if (event.pointerType !== "touch") drawTo(point);
    marks.pointer = point;
    stage.redraw();
  };

  canvas.onpointermove = (event) => {
    const point = pointOf(event);
    marks.pointer = point;
    stage.redraw();
    if (stroke) {
      const moved = Math.hypot(point.x - stroke.from.x, point.y - stroke.from.y);
      if (stroke.begun || moved > 8) drawTo(point);
    } else if (held.has(event.pointerId)) {
      const before = grip();
      held.set(event.pointerId, point);
      const after = grip();
      stage.pan(after.x - before.x, after.y - before.y);
      if (before.spread && after.spread) stage.zoom(after.spread / before.spread, after);
    }
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (stroke && !stroke.begun && event.type === "pointerup") drawTo(stroke.from);
    held.delete(event.pointerId);
    stroke = null;
  };

  canvas.onpointerleave = (event) => {
    if (event.pointerType !== "touch") marks.pointer = null;
    stage.redraw();
  };

  canvas.ondblclick = (event) => {
    if (!marks.drawing)
      stage.glideBy({ doublings: event.shiftKey ? -1 : 1, about: pointOf(event) });
  };

  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !ownsWheel()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE : 1);
    stage.glideBy({ doublings: -pixels / (event.ctrlKey ? PINCH : WHEEL), about: pointOf(event) });
  };
}
