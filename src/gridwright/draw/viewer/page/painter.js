const TRAIL = 1;
const FULL = 255;
/** Of 255: enough for a lone glider in a vast pattern to show. */
const LEAST_OPACITY = 110;
/** From this many pixels a cell there are grid lines, and from that many each cell is a tile. */
const LINED = 5;
const TILED = 9;
const LABEL_HEIGHT = 15;
const MOST_LABELS = 150;

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas, alpha = true) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha }));
}

/** Draws frames on the canvas. */
export class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = penOf(canvas, false);
    /** The frame's dots at a pixel each. */
    this.sheet = document.createElement("canvas");
    /** @type {Uint8Array | null} */
    this.onSheet = null;
    this.sheetIsTiled = false;
    /** @type {Record<string, string>} */
    this.colours = {};
    this.isStyled = false;
    this.palette = new Uint32Array(FULL + 1);
  }

  /** Take up the colours that the style gives the canvas now. */
  restyle() {
    const style = getComputedStyle(this.canvas);
    const names = "ground outside grid trail faint alive accent still oscillator ship";
    for (const name of names.split(" ")) this.colours[name] = style.getPropertyValue(`--${name}`);
    const [trail, faint, alive] = ["trail", "faint", "alive"].map((name) =>
      [1, 3, 5].map((at) => Number.parseInt(this.colours[name].slice(at, at + 2), 16)),
    );
    const bytes = new Uint8Array(this.palette.buffer);
    bytes.set([...trail, 255], 4 * TRAIL);
    for (let shade = TRAIL + 1; shade <= FULL; shade++) {
      const share = (shade / FULL) ** 2;
      const colour = faint.map((from, at) => from + share * (alive[at] - from));
      bytes.set([...colour, Math.min(LEAST_OPACITY + shade, 255)], 4 * shade);
    }
    this.onSheet = null;
    this.isStyled = true;
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} dots
   * @param {Move} move what the user has done to the camera since the frame was made
   * @param {{ tallies: Tally[], chosen: number | null, pointer: Point | null, drawing: boolean }} marks
   */
  paint(frame, dots, move, marks) {
    const { canvas, pen, colours } = this;
    if (!canvas.clientWidth) return;
    if (!this.isStyled) this.restyle();
    const ratio = devicePixelRatio;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * ratio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    /** @param {number[]} pixels pairs of x and y */
    const placed = (pixels) =>
      pixels.map((at, index) => {
        const [shift, side] = index % 2 ? [move.y, height] : [move.x, width];
        return (at * move.scale + shift) * ratio + side / 2;
      });

    pen.save();
    pen.fillStyle = frame.dish ? colours.outside : colours.ground;
    pen.fillRect(0, 0, width, height);
    if (frame.dish) this.enterDish(placed(frame.dish).map(Math.round));
    const [left, top] = placed(frame.corner);
    const side = frame.dot * move.scale * ratio;
    const tiled = !frame.level && side >= TILED * ratio;
    this.drawDots(frame, dots, left, top, side, tiled);
    if (!frame.level && side >= LINED * ratio) this.drawGrid(left, top, side, tiled);
    if (tiled) this.drawTiles(frame, dots, left, top, side);
    const pointer = marks.pointer && {
      x: marks.pointer.x * ratio + width / 2,
      y: marks.pointer.y * ratio + height / 2,
    };
    if (pointer && marks.drawing && tiled) {
      const [x, y] = [pointer.x - left, pointer.y - top].map((at) => Math.floor(at / side) * side);
      Object.assign(pen, { strokeStyle: colours.accent, lineWidth: 1.5 * ratio });
      pen.strokeRect(left + x, top + y, side, side);
    }
    pen.restore();
    const outlines = frame.outlines.map((outline) => ({
      edges: placed(outline.slice(0, 4)),
      tally: marks.tallies[outline[4]],
      faded: marks.chosen !== null && marks.chosen !== outline[4],
    }));
    this.drawOutlines(outlines, pointer, Math.min(Math.max(side * 0.4, 3 * ratio), 7 * ratio));
  }

  /** @param {number[]} edges */
  enterDish([left, top, right, bottom]) {
    const { pen, colours } = this;
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    Object.assign(pen, { strokeStyle: colours.faint, lineWidth: 2, fillStyle: colours.ground });
    pen.stroke();
    pen.fill();
    pen.clip();
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} dots
   * @param {number} left
   * @param {number} top
   * @param {number} side
   * @param {boolean} tiled whether live cells are left to `drawTiles`
   */
  drawDots({ columns, rows }, dots, left, top, side, tiled) {
    if (!dots.length) return;
    const { pen, sheet, palette } = this;
    if (this.onSheet !== dots || this.sheetIsTiled !== tiled) {
      if (sheet.width !== columns || sheet.height !== rows) {
        Object.assign(sheet, { width: columns, height: rows });
      }
      const image = new ImageData(columns, rows);
      const pixels = new Uint32Array(image.data.buffer);
      const colours = tiled
        ? palette.map((colour, shade) => (shade > TRAIL ? 0 : colour))
        : palette;
      for (let at = 0; at < dots.length; at++) pixels[at] = colours[dots[at]];
      penOf(sheet).putImageData(image, 0, 0);
      [this.onSheet, this.sheetIsTiled] = [dots, tiled];
    }
    // Unsmoothed, dots of a pixel or two would be of visibly unequal sizes.
    pen.imageSmoothingEnabled = side < 3 && !Number.isInteger(side);
    pen.drawImage(sheet, left, top, columns * side, rows * side);
  }

  /**
   * @param {number} left
   * @param {number} top
   * @param {number} side
   * @param {boolean} tiled
   */
  drawGrid(left, top, side, tiled) {
    const { pen, colours, canvas } = this;
    const thickness = Math.floor(devicePixelRatio) || 1;
    // The first colour parts the cells, and the second shows on the empty ground.
    for (const colour of tiled ? [colours.ground, colours.grid] : [colours.ground]) {
      pen.fillStyle = colour;
      for (let x = left % side; x < canvas.width; x += side) {
        pen.fillRect(Math.round(x), 0, thickness, canvas.height);
      }
      for (let y = top % side; y < canvas.height; y += side) {
        pen.fillRect(0, Math.round(y), canvas.width, thickness);
      }
    }
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} dots
   * @param {number} left
   * @param {number} top
   * @param {number} side
   */
  drawTiles({ columns }, dots, left, top, side) {
    const { pen } = this;
    const gap = Math.floor(devicePixelRatio) || 1;
    pen.fillStyle = this.colours.alive;
    for (let at = dots.indexOf(FULL); at >= 0; at = dots.indexOf(FULL, at + 1)) {
      const [x, y] = [left + (at % columns) * side, top + Math.floor(at / columns) * side];
      const [fromX, fromY] = [Math.round(x) + gap, Math.round(y) + gap];
      pen.beginPath();
      pen.roundRect(
        fromX,
        fromY,
        Math.round(x + side) - fromX,
        Math.round(y + side) - fromY,
        side / 5,
      );
      pen.fill();
    }
  }

  /**
   * A name is written where it has room, and always for the object under the pointer.
   * @param {{ edges: number[], tally: Tally, faded: boolean }[]} outlines
   * @param {Point | null} pointer
   * @param {number} margin
   */
  drawOutlines(outlines, pointer, margin) {
    const { pen, colours } = this;
    const ratio = devicePixelRatio;
    const boxes = outlines.map(({ edges: [left, top, right, bottom], ...rest }) => ({
      ...rest,
      box: new DOMRect(
        left - margin,
        top - margin,
        right - left + 2 * margin,
        bottom - top + 2 * margin,
      ),
    }));
    pen.lineWidth = 1.25 * ratio;
    for (const { box, tally, faded } of boxes) {
      Object.assign(pen, { strokeStyle: colours[tally.kind], globalAlpha: faded ? 0.15 : 0.9 });
      pen.beginPath();
      pen.roundRect(box.x, box.y, box.width, box.height, margin);
      pen.stroke();
    }
    const font = `${11 * ratio}px system-ui, sans-serif`;
    Object.assign(pen, { font, globalAlpha: 1, textAlign: "center", textBaseline: "middle" });
    const tip = pointer && new DOMRect(pointer.x, pointer.y, 1, 1);
    const pointed = tip && boxes.findLast(({ box }) => overlap(box, tip));
    const named = boxes.filter((one) => !one.faded && one !== pointed).slice(-MOST_LABELS);
    /** @type {DOMRect[]} */
    const taken = [];
    // The rarest objects come last, and have the first claim on the room.
    for (const one of [...(pointed ? [pointed] : []), ...named.reverse()]) {
      const { box, tally } = one;
      const [width, height] = [pen.measureText(tally.name).width + 6 * ratio, LABEL_HEIGHT * ratio];
      const x = box.x + (box.width - width) / 2;
      const places = [box.y - height - ratio, box.bottom + ratio].map(
        (y) => new DOMRect(x, y, width, height),
      );
      const free = places.find(
        (place) =>
          !taken.some((other) => overlap(place, other)) &&
          !boxes.some((other) => overlap(place, other.box)),
      );
      const place = free ?? (one === pointed ? places[0] : null);
      if (!place) continue;
      taken.push(place);
      pen.fillStyle = colours.ground;
      pen.beginPath();
      pen.roundRect(place.x, place.y, width, height, 4 * ratio);
      pen.fill();
      pen.fillStyle = colours[tally.kind];
      pen.fillText(tally.name, x + width / 2, place.y + height / 2);
    }
  }
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  return (
    one.left < other.right &&
    other.left < one.right &&
    one.top < other.bottom &&
    other.top < one.bottom
  );
}
