import { Painter } from "./painter.js";

/** As in `camera.py`. */
const LARGEST_CELL = 64;
/** The share of a glide that is made in each frame. */
const EASING = 0.35;
/** @type {Move} */
const STILL = { scale: 1, x: 0, y: 0 };

/**
 * @param {Move} first
 * @param {Move} second
 * @returns {Move}
 */
function joined(first, { scale, x, y }) {
  return { scale: first.scale * scale, x: first.x * scale + x, y: first.y * scale + y };
}

/**
 * The picture, and the user's moves of the camera. Python owns the camera; until a frame comes
 * that has taken a move in, the last one is drawn moved, so that dragging never lags.
 */
export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Send} send
   * @param {(frame: Frame) => void} onShown
   */
  constructor(canvas, send, onShown) {
    this.canvas = canvas;
    this.send = send;
    this.onShown = onShown;
    this.painter = new Painter(canvas);
    /** @type {{ frame: Frame, dots: Uint8Array } | null} */
    this.latest = null;
    this.isNew = false;
    this.isDue = false;
    /** @type {Move[]} sent, and not yet in a frame */
    this.sent = [];
    this.sentCount = 0;
    this.unsent = STILL;
    /** What is left of a smooth zoom, in doublings about a point, and of a smooth pan. */
    this.glide = { doublings: 0, about: { x: 0, y: 0 }, x: 0, y: 0 };
    /** @type {Parameters<Painter["paint"]>[3]} */
    this.marks = { tallies: [], chosen: null, pointer: null, drawing: false };
    this.resizing = new ResizeObserver(() => {
      if (!canvas.clientWidth) return;
      send(["resize", canvas.clientWidth, canvas.clientHeight]);
      if (!this.latest) send(["ready"]);
      this.redraw();
    });
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} dots
   */
  take(frame, dots) {
    this.sent.splice(0, this.sent.length - (this.sentCount - frame.moves));
    this.latest = { frame, dots };
    this.isNew = true;
    this.redraw();
  }

  /** The moves that the latest frame lacks. */
  get ahead() {
    return [...this.sent, this.unsent].reduce(joined);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.unsent = joined(this.unsent, { scale: 1, x, y });
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {Point} about
   */
  zoom(factor, about) {
    if (!this.latest) return;
    const { dot, level } = this.latest.frame;
    const scale = Math.min(factor, (LARGEST_CELL * 2 ** level) / dot / this.ahead.scale);
    this.unsent = joined(this.unsent, {
      scale,
      x: about.x * (1 - scale),
      y: about.y * (1 - scale),
    });
    this.redraw();
  }

  /** @param {Partial<Stage["glide"]>} by */
  glideBy({ doublings = 0, about = { x: 0, y: 0 }, x = 0, y = 0 }) {
    const left = this.glide;
    this.glide = { doublings: left.doublings + doublings, about, x: left.x + x, y: left.y + y };
    this.redraw();
  }

  /** Tell Python of the moves so far. A command that names a pixel must come after them. */
  flush() {
    if (this.unsent === STILL) return;
    const { scale, x, y } = this.unsent;
    this.send(["move", scale, x, y]);
    this.sent.push(this.unsent);
    this.sentCount++;
    this.unsent = STILL;
  }

  /** End any glide, before a command that places the camera itself. */
  settle() {
    this.glide = { ...this.glide, doublings: 0, x: 0, y: 0 };
    this.flush();
  }

  /** The cell under the pointer, if it is known. */
  get cell() {
    const { pointer } = this.marks;
    const frame = this.latest?.frame;
    if (!pointer || !frame?.cornerCell) return null;
    const { scale, x, y } = this.ahead;
    return [pointer.x - x, pointer.y - y].map((at, axis) => {
      const dots = (at / scale - frame.corner[axis]) / frame.dot;
      return (frame.cornerCell?.[axis] ?? 0) + Math.floor(dots * 2 ** frame.level);
    });
  }

  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.advanceGlide();
      this.flush();
      if (!this.latest) return;
      // Python makes the next frame while this one is drawn.
      if (this.isNew) this.send(["ready"]);
      this.isNew = false;
      this.painter.paint(this.latest.frame, this.latest.dots, this.ahead, this.marks);
      this.onShown(this.latest.frame);
    });
  }

  advanceGlide() {
    const { doublings, about, x, y } = this.glide;
    if (!doublings && !x && !y) return;
    const nearlyDone = Math.abs(doublings) < 0.02 && Math.hypot(x, y) < 2;
    const share = nearlyDone || matchMedia("(prefers-reduced-motion)").matches ? 1 : EASING;
    this.zoom(2 ** (doublings * share), about);
    this.pan(x * share, y * share);
    const rest = 1 - share;
    this.glide = { doublings: doublings * rest, about, x: x * rest, y: y * rest };
  }
}
