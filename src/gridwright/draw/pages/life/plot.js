// The plot of the population, with the cycle and the step on show marked.

import { aside, card, svg } from "../shared/dom.js";
import { clamp, range } from "../shared/grid.js";
import { _, grouped } from "../shared/language.js";
import { brief, fate } from "./words.js";

/** @typedef {import("./history.js").History} History */

/** In the plot's own units, sixteen to the height of the page's text. */
const FRAME = { height: 150, top: 8, bottom: 128, margin: 8, jump: 64, narrowest: 150 };

/** Round numbers from 0 to `high`, about `wanted` of them. @param {number} high @param {number} wanted */
function ticks(high, wanted) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(high / wanted, 1)));
  const gap = unit * ([1, 2, 5].find((factor) => factor * unit * wanted >= high) ?? 10);
  return range(Math.floor(high / gap) + 1).map((index) => index * gap);
}

export class Plot {
  #picture = svg("svg", { id: "plot", role: "img", "aria-labelledby": "plot-summary" });
  #summary = Object.assign(aside(""), { id: "plot-summary" });
  #dot = svg("circle", { r: 4.5 });
  #now = svg("g", { class: "now" }, svg("line", { y1: FRAME.top, y2: FRAME.bottom }), this.#dot);
  /** @type {[step: bigint, population: number] | null} */
  #marked = null;
  #width = 0;
  #left = 0;
  #right = 0;
  #most = 1;
  #history;
  node = card(_("Live cells at each step"), this.#picture, this.#summary);

  /** @param {History} history @param {Host} host It is sent to the step that is pointed at. */
  constructor(history, { seek, reveal }) {
    this.#history = history;
    const picture = this.#picture;
    picture.onclick = (event) => {
      seek(this.#stepAt(event));
      reveal();
    };
    // A finger that moves is scrolling the page.
    picture.onpointermove = (event) => {
      if (event.buttons && event.pointerType === "mouse") seek(this.#stepAt(event));
    };
    new ResizeObserver(() => {
      const { width, height } = picture.getBoundingClientRect();
      this.#width = height ? (width / height) * FRAME.height : 0;
      this.show(this.#history);
    }).observe(this.node);
    this.show(history);
  }

  /** @param {History} history */
  show(history) {
    this.#history = history;
    this.#summary.textContent = fate(history);
    if (this.#width >= FRAME.narrowest) this.#draw();
    if (this.#marked) this.mark(...this.#marked);
  }

  /** @param {bigint} step @param {number} population */
  mark(step, population) {
    this.#marked = [step, population];
    this.#now.setAttribute("transform", `translate(${this.#x(step)})`);
    this.#dot.setAttribute("cy", String(this.#y(Math.min(population, this.#most))));
    this.#picture.append(this.#now);
  }

  /** Steps past the horizon lie in a gap in the axis, and the last one after it. @param {bigint | number} step */
  #x(step) {
    const { horizon, steps } = this.#history;
    if (step > horizon) return this.#right + (step === steps ? FRAME.jump : FRAME.jump / 2);
    return this.#left + ((this.#right - this.#left) * Number(step)) / Math.max(horizon, 1);
  }

  /** @param {number} population */
  #y(population) {
    return FRAME.bottom - ((FRAME.bottom - FRAME.top) * population) / this.#most;
  }

  /** @param {MouseEvent} event */
  #stepAt({ clientX }) {
    const { horizon, steps } = this.#history;
    const { left, width } = this.#picture.getBoundingClientRect();
    const x = ((clientX - left) / width) * this.#width;
    if (x > this.#right + FRAME.jump / 2) return steps;
    return BigInt(Math.round(horizon * clamp((x - this.#left) / (this.#right - this.#left), 0, 1)));
  }

  #draw() {
    const { populations, horizon, steps } = this.#history;
    const jumps = steps > horizon;
    const end = this.#width - FRAME.margin;
    this.#most = Math.max(1, ...populations.map(([, population]) => population));
    this.#left = 12 + 7 * grouped(this.#most).length;
    this.#right = jumps ? end - FRAME.jump : end;
    // More points than this would not show, and take long to draw.
    const every = Math.ceil(populations.length / (this.#right - this.#left));
    const curve = populations
      .filter(([step], index) => index % every === 0 || step === horizon)
      .map(([step, population]) => [this.#x(step), this.#y(population)]);
    this.#picture.setAttribute("viewBox", `0 0 ${this.#width} ${FRAME.height}`);
    this.#picture.replaceChildren(
      ...this.#cycleMarks(end),
      ...ticks(this.#most, 4).flatMap((count) => [
        svg("line", {
          class: "axis",
          x1: this.#left,
          x2: end,
          y1: this.#y(count),
          y2: this.#y(count),
        }),
        svg(
          "text",
          { x: this.#left - 8, y: this.#y(count) + 4, "text-anchor": "end" },
          grouped(count),
        ),
      ]),
      ...ticks(horizon, (this.#right - this.#left) / 70).map((step) => this.#label(BigInt(step))),
      svg("polyline", { class: "curve", points: curve.join(" ") }),
      ...(jumps ? this.#jumpMarks(curve[curve.length - 1], end) : []),
    );
  }

  /** @param {bigint} step */
  #label(step) {
    const label = brief(step);
    const x = Math.min(this.#x(step), this.#width - 3.6 * label.length);
    return svg("text", { x, y: FRAME.bottom + 17, "text-anchor": "middle" }, label);
  }

  /** The steps that repeat are shaded, and the first round of the cycle is framed. @param {number} end */
  #cycleMarks(end) {
    if (!this.#history.cycle) return [];
    const { start, period } = this.#history.cycle;
    const band = { x: this.#x(start), y: FRAME.top, height: FRAME.bottom - FRAME.top };
    return [
      svg("rect", { class: "repeats", ...band, width: end - band.x }),
      svg("rect", { class: "cycle", ...band, width: this.#x(start + period) - band.x }),
    ];
  }

  /** @param {number[]} from @param {number} x2 */
  #jumpMarks([x1, y1], x2) {
    const y2 = this.#y(Math.min(this.#history.last.population(), this.#most));
    return [
      svg("line", { class: "skipped", x1, y1, x2, y2 }),
      svg("circle", { class: "point", cx: x2, cy: y2, r: 3 }),
      this.#label(this.#history.steps),
    ];
  }
}
