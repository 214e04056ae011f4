// The board: a square grid on a canvas, with rulers, zoom, and a cell picked by pointer or keys.

const RULER = 24;
const MARGIN = 3;
/** Cells with this share of their legible width need no zoom. */
const NEARLY = 0.8;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The style sheet's variables: theme.accentSoft is --accent-soft. */
const theme = new Proxy(
  {},
  {
    get(known, name) {
      const variable = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
      return (known[name] ??= getComputedStyle(document.body).getPropertyValue(variable).trim());
    },
  },
);

/**
 * Shows a scene, which is an object with:
 *   size                   rows, and columns
 *   legible                the width in pixels at which a cell is easy to read
 *   draw(pen, board, time) draws the grid, whose top left corner is at (0, 0)
 *   scale(time)            optional: below 1, the view draws back from the grid's middle
 *   describe(cell)         a sentence on the picked cell, [row, col]
 */
class Board {
  /** The side of a cell, in pixels. */
  cell = 0;
  /** The cell under the pointer or the keyboard's cursor, or null. */
  picked = null;

  #scene;
  #time = 0;
  #zoom = 0;
  #side = 0;
  #view;
  #followed = null;
  #viewport = byId("viewport");
  #canvas = byId("picture");
  #hint = byId("cell").textContent;

  constructor(scene) {
    this.#scene = scene;
    const viewport = this.#viewport;
    viewport.onscroll = () => this.paint();
    // A click takes no focus, so the arrows go on stepping while the pointer rests on a cell.
    viewport.onmousedown = (event) => event.preventDefault();
    viewport.onclick = (event) => this.#pick(this.#cellAt(event));
    viewport.onpointermove = (event) =>
      event.pointerType !== "touch" && this.#pick(this.#cellAt(event));
    viewport.onpointerleave = (event) => event.pointerType !== "touch" && this.#pick(null);
    viewport.onkeydown = (event) => this.#onKey(event);
    byId("zoom-in").onclick = () => this.zoomBy(1);
    byId("zoom-out").onclick = () => this.zoomBy(-1);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => {
      for (const name of Object.keys(theme)) delete theme[name];
      this.paint();
    };
    new ResizeObserver(() => {
      this.#layOut();
      if (this.#followed) this.#reveal(this.picked ?? this.#followed);
      this.paint();
    }).observe(viewport);
    this.#layOut();
  }

  /** While drawing: whether any of the cell is in view. Fractions are allowed. */
  shows(row, col) {
    const { top, left, span } = this.#view;
    return row + 1 > top && row < top + span && col + 1 > left && col < left + span;
  }

  /** Start a new frame, keeping the cell where its action is, if any, in view. */
  follow(cell) {
    this.#followed = cell;
    if (cell) this.#reveal(cell);
    this.#describe();
  }

  paint(time = this.#time) {
    this.#time = time;
    const scale = this.#scene.scale?.(time) ?? 1;
    this.#view = this.#measureView(scale);
    const pen = this.#canvas.getContext("2d");
    const density = this.#canvas.width / this.#side;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, this.#side, this.#side);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    // The rulers are true only at full scale, so they fade as the view draws back.
    pen.globalAlpha = clamp(10 * scale - 9, 0, 1);
    this.#drawRulers(pen);
    pen.globalAlpha = 1;
    pen.save();
    pen.beginPath();
    pen.rect(RULER - MARGIN, RULER - MARGIN, this.#side, this.#side);
    pen.clip();
    pen.transform(scale, 0, 0, scale, RULER, RULER);
    pen.translate(-this.#view.left * this.cell, -this.#view.top * this.cell);
    this.#scene.draw(pen, this, time);
    if (this.picked) this.outline(pen, this.picked, theme.accent);
    pen.restore();
  }

  /** Frame a block of cells, with a halo that shows on any ground. */
  outline(pen, [row, col], colour, { rows = 1, cols = 1, dashed = false } = {}) {
    const box = [col, row, cols, rows].map((cells) => cells * this.cell);
    const width = clamp(this.cell / 10, 1.5, 3);
    pen.save();
    pen.lineJoin = "round";
    pen.strokeStyle = theme.card;
    pen.lineWidth = width + 2;
    pen.strokeRect(...box);
    pen.setLineDash(dashed ? [2 * width, 1.5 * width] : []);
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.strokeRect(...box);
    pen.restore();
  }

  /** Circle a cell that is too small to catch the eye. */
  ring(pen, [row, col]) {
    pen.beginPath();
    pen.arc((col + 0.5) * this.cell, (row + 0.5) * this.cell, this.cell * 0.7 + 6, 0, 2 * Math.PI);
    for (const [colour, width] of [
      [theme.onMark, 5],
      [theme.mark, 3],
    ]) {
      pen.strokeStyle = colour;
      pen.lineWidth = width;
      pen.stroke();
    }
  }

  /** Draw the lines between the cells, if they have room, and the border. */
  rule(pen, colour) {
    const { size } = this.#scene;
    const side = size * this.cell;
    pen.beginPath();
    for (const line of this.cell < 8 ? [0, size] : range(size + 1)) {
      pen.moveTo(0, line * this.cell);
      pen.lineTo(side, line * this.cell);
      pen.moveTo(line * this.cell, 0);
      pen.lineTo(line * this.cell, side);
    }
    pen.lineWidth = 1;
    pen.strokeStyle = colour;
    pen.stroke();
  }

  #drawRulers(pen) {
    const { scrollLeft, scrollTop } = this.#viewport;
    const every = [1, 2, 5, 10, 20, 50].find((cells) => cells * this.cell >= 22) ?? 100;
    const clear = (centre) => centre > RULER && centre < this.#side - 4;
    pen.font = `11px ${theme.sans}`;
    pen.fillStyle = theme.muted;
    for (let number = every; number <= this.#scene.size; number += every) {
      const centre = RULER + (number - 0.5) * this.cell;
      const x = Math.min(centre - scrollLeft, this.#side - pen.measureText(number).width / 2);
      if (clear(centre - scrollLeft)) pen.fillText(number, x, RULER / 2);
      if (clear(centre - scrollTop)) pen.fillText(number, RULER / 2 - 2, centre - scrollTop);
    }
  }

  /** Size the cells. Zoom goes from the whole grid to legible cells, at most doubling each time. */
  #layOut() {
    const { size, legible } = this.#scene;
    // A page in a hidden frame has no width at all.
    const whole = Math.max(this.#viewport.offsetWidth - RULER - MARGIN, 1) / size;
    const levels = whole >= NEARLY * legible ? 0 : Math.ceil(Math.log2(legible / whole));
    this.#zoom = clamp(this.#zoom, 0, levels);
    this.cell = this.#zoom ? whole * (legible / whole) ** (this.#zoom / levels) : whole;
    this.#viewport.classList.toggle("zoomed", this.#zoom > 0);
    const extent = Math.floor(RULER + size * this.cell + MARGIN);
    Object.assign(byId("extent").style, { width: `${extent}px`, height: `${extent}px` });
    this.#side = this.#viewport.clientWidth;
    this.#canvas.width = this.#canvas.height = Math.round(this.#side * devicePixelRatio);
    this.#canvas.style.width = this.#canvas.style.height = `${this.#side}px`;
    byId("zoom").hidden = levels === 0;
    byId("zoom-out").ariaDisabled = this.#zoom === 0;
    byId("zoom-in").ariaDisabled = this.#zoom === levels;
  }

  /** Zoom in or out by some levels, keeping the cell of most interest in the middle. */
  zoomBy(levels) {
    const { top, left, span } = this.#measureView();
    const middle = [top, left].map((first) => first + (span - 1) / 2);
    this.#zoom += levels;
    this.#layOut();
    this.#centre(this.picked ?? this.#followed ?? middle);
    this.paint();
  }

  #centre([row, col]) {
    const scroll = (index) => (index + 0.5) * this.cell - (this.#side - RULER) / 2;
    this.#viewport.scrollTo(scroll(col), scroll(row));
  }

  #reveal([row, col]) {
    const { top, left, span } = this.#measureView();
    const inside = (index, first) => index >= first && index + 1 <= first + span;
    if (!inside(row, top) || !inside(col, left)) this.#centre([row, col]);
  }

  /** The part of the grid in view, in cells. */
  #measureView(scale = 1) {
    const { scrollLeft, scrollTop } = this.#viewport;
    const middle = this.#scene.size / 2;
    const first = (scroll) => middle + (scroll / this.cell - middle) / scale;
    const span = (this.#side - RULER) / this.cell / scale;
    return { top: first(scrollTop), left: first(scrollLeft), span };
  }

  #cellAt({ clientX, clientY }) {
    const { top, left } = this.#viewport.getBoundingClientRect();
    const { scrollLeft, scrollTop } = this.#viewport;
    const offsets = [clientY - top + scrollTop, clientX - left + scrollLeft];
    const cell = offsets.map((offset) => Math.floor((offset - RULER) / this.cell));
    return cell.every((index) => index >= 0 && index < this.#scene.size) ? cell : null;
  }

  #onKey(event) {
    if (event.key === "Escape") {
      this.#pick(null);
      this.#viewport.blur();
    }
    const move = ARROWS[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    const moved = (index, axis) => clamp(index + move[axis], 0, this.#scene.size - 1);
    this.#pick(this.picked?.map(moved) ?? this.#followed ?? [0, 0]);
    this.#reveal(this.picked);
  }

  #pick(cell) {
    if (String(cell) === String(this.picked)) return;
    this.picked = cell;
    this.#describe();
    this.paint();
  }

  #describe() {
    const sentence = this.picked ? this.#scene.describe(this.picked) : this.#hint;
    byId("cell").replaceChildren(...[sentence].flat());
    byId("cell").className = this.picked ? "picked" : "";
  }
}
