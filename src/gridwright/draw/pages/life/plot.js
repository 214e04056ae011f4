// The plot of the population, with the cycle and the frame on show marked.

const PLOT = { top: 20, bottom: 22, right: 8, jump: 64, narrowest: 150 };
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function svg(tag, attributes, ...children) {
  const node = document.createElementNS(byId("plot").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Round numbers from 0 to `high`, about `wanted` of them. */
function ticks(high, wanted) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(high / wanted, 1)));
  const gap = [1, 2, 5, 10].map((factor) => factor * unit).find((gap) => gap * wanted >= high);
  return range(Math.floor(high / gap) + 1).map((index) => index * gap);
}

/** A step count short enough for an axis: "1,000", "10¹⁸", "≈4·10⁹". */
function brief(digits) {
  if (digits.length <= 7) return grouped(digits);
  const exponent = String(digits.length - 1).replace(/./g, (digit) => RAISED[digit]);
  const factor = Number(digits.slice(0, 2)) / 10;
  return `${/^..0*$/.test(digits) ? "" : "≈"}${factor === 1 ? "" : `${factor}·`}10${exponent}`;
}

class Plot {
  #points = [];
  #index = 0;
  #now;

  /** `seek` is called with the frame that the user points at. */
  constructor(seek) {
    const plot = byId("plot");
    plot.onclick = (event) => seek(this.#nearest(event));
    plot.onpointermove = (event) => event.buttons && seek(this.#nearest(event));
    new ResizeObserver(() => this.#draw()).observe(plot.parentElement);
    this.#draw();
  }

  show(index) {
    this.#index = index;
    if (!this.#now) return;
    const [x, y] = this.#points[index];
    this.#now.setAttribute("transform", `translate(${x})`);
    this.#now.lastChild.setAttribute("cy", y);
  }

  #nearest({ clientX }) {
    const x = clientX - byId("plot").getBoundingClientRect().left;
    const distances = this.#points.map((point) => Math.abs(point[0] - x));
    return distances.indexOf(Math.min(...distances));
  }

  #draw() {
    const { width, height } = byId("plot").getBoundingClientRect();
    if (width < PLOT.narrowest) return;
    // A last step far past the cycle stands apart, after a gap in the axis.
    const scaled = data.jumps ? data.frames.slice(0, -1) : data.frames;
    const lastStep = Number(scaled.at(-1).step);
    const most = Math.max(1, ...data.frames.map((frame) => frame.population));
    const box = {
      left: 12 + 7 * grouped(most).length,
      right: width - PLOT.right - (data.jumps ? PLOT.jump : 0),
      top: PLOT.top,
      bottom: height - PLOT.bottom,
    };
    const x = (step) => box.left + ((box.right - box.left) * Number(step)) / Math.max(lastStep, 1);
    const y = (population) => box.bottom - ((box.bottom - box.top - 6) * population) / most;
    const curve = scaled.map((frame) => [x(frame.step), y(frame.population)]);
    const end = [width - PLOT.right, y(data.frames.at(-1).population)];
    this.#points = data.jumps ? [...curve, end] : curve;
    this.#now = svg(
      "g",
      { class: "now" },
      svg("line", { y1: box.top, y2: box.bottom }),
      svg("circle", { r: 4.5 }),
    );
    byId("chart").replaceChildren(
      ...(data.cycle ? cycleMarks(box, x, width) : []),
      ...ticks(most, 4).flatMap((count) => [
        svg("line", { class: "axis", x1: box.left, x2: end[0], y1: y(count), y2: y(count) }),
        svg("text", { x: box.left - 8, y: y(count) + 4, "text-anchor": "end" }, grouped(count)),
      ]),
      ...ticks(lastStep, (box.right - box.left) / 70).map((step) =>
        stepLabel(x(step), box, String(step), width),
      ),
      svg("polyline", { class: "curve", points: curve.join(" ") }),
      ...(data.jumps ? jumpMarks(box, curve.at(-1), end, width) : []),
      this.#now,
    );
    this.show(this.#index);
  }
}

function stepLabel(x, box, step, width) {
  const label = brief(step);
  const centre = Math.min(x, width - 3.6 * label.length);
  return svg("text", { x: centre, y: box.bottom + 17, "text-anchor": "middle" }, label);
}

function cycleMarks(box, x, width) {
  const { start, period } = data.cycle;
  const band = { x: x(start), y: box.top, height: box.bottom - box.top };
  const label =
    period === 1 ? `no change from step ${grouped(start)}` : `cycle of ${counted(period, "step")}`;
  const fits = x(start) + 7.2 * label.length < width;
  const anchor = fits ? { x: x(start) } : { x: width, "text-anchor": "end" };
  return [
    svg("rect", { class: "repeats", ...band, width: width - PLOT.right - x(start) }),
    svg("rect", { class: "cycle", ...band, width: x(start + period) - x(start) }),
    svg("text", { class: "cycle-label", ...anchor, y: box.top - 7 }, label),
  ];
}

function jumpMarks(box, [x1, y1], [x2, y2], width) {
  return [
    svg("line", { class: "skipped", x1, y1, x2, y2 }),
    svg("circle", { class: "point", cx: x2, cy: y2, r: 3 }),
    stepLabel(x2, box, data.frames.at(-1).step, width),
  ];
}
