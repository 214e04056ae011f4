// A dish's run: where it starts to repeat, and the dish at any step.

/** @typedef {import("./dish.js").Dish} Dish */
/** @typedef {{ start: number, period: number }} Cycle Step `start + period` is the first repeat. */

const MOST_KEPT = 2048;
const MOST_PLOTTED = 1000;
/** A step's fixed cost, in units of one 32-cell word. */
const STEP_COST = 100;

export class History {
  /** @type {Cycle | null} */
  cycle = null;
  /** The steps up to this one are worth watching: later ones only repeat. */
  horizon = 0;
  /** @type {[step: number, population: number][]} Evenly spread up to the horizon. */
  populations = [];
  /** Every `#stride`th dish is kept. It doubles whenever there are too many. */
  #stride = 1;
  #kept;
  #cost;

  /** @param {Dish} first @param {bigint} steps */
  constructor(first, steps) {
    this.first = first;
    this.steps = steps;
    /** The dish after all the steps and, unless there are none, one step earlier. */
    this.last = this.lastButOne = first;
    this.#kept = [first];
    this.#cost = first.words.length + STEP_COST;
  }

  /** Run the dish to its last step or round its cycle, whichever is sooner. @returns {Work<History>} */
  *run() {
    const steps = Number(this.steps);
    const repeat = yield* this.#findRepeat(steps);
    this.horizon = steps;
    if (repeat) {
      const { period } = repeat;
      const start = yield* this.#findStart(repeat);
      this.cycle = { start, period };
      const enough = start + Math.max(2 * period, Math.floor(start / 8), 4);
      if (steps > MOST_PLOTTED) this.horizon = Math.min(steps, enough);
    }
    yield* this.#plot();
    if (steps) this.lastButOne = yield* this.at(this.steps - 1n);
    this.last = yield* this.at(this.steps);
    return this;
  }

  /** The first step that has the same cells as this one. @param {bigint} step */
  earliest(step) {
    if (!this.cycle || step < this.cycle.start) return Number(step);
    const { start, period } = this.cycle;
    return start + Number((step - BigInt(start)) % BigInt(period));
  }

  /** @param {bigint} step @returns {Work<Dish>} */
  *at(step) {
    const wanted = this.earliest(step);
    let dish = this.#kept[Math.floor(wanted / this.#stride)];
    for (let left = wanted % this.#stride; left; left--) {
      dish = dish.next();
      yield this.#cost;
    }
    return dish;
  }

  /**
   * The period, and some step from which it holds. Brent's method (1980): each dish is compared with one
   * that is saved anew at every power of 2.
   * @param {number} steps @returns {Work<Cycle | null>}
   */
  *#findRepeat(steps) {
    let [dish, saved, savedAt] = [this.first, this.first, 0];
    for (let step = 1; step <= steps; step++) {
      dish = dish.next();
      this.#keep(dish, step);
      if (dish.equals(saved)) return { start: savedAt, period: step - savedAt };
      if (step >= 2 * savedAt) [saved, savedAt] = [dish, step];
      yield this.#cost;
    }
    // Brent's method misses a cycle that closes late. If one did, the last dish is a repeat.
    let [earlier, twin] = [this.first, -1];
    for (let step = 0; step < steps; step++) {
      earlier = step % this.#stride ? earlier.next() : this.#kept[step / this.#stride];
      if (earlier.equals(dish)) twin = step;
      yield this.#cost;
    }
    return twin < 0 ? null : { start: twin, period: steps - twin };
  }

  /** Bisect for the first step that comes back after the period. @param {Cycle} repeat @returns {Work<number>} */
  *#findStart({ start, period }) {
    let [low, high] = [0, start];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const dish = yield* this.at(BigInt(middle));
      if (dish.equals(yield* this.at(BigInt(middle + period)))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** @param {Dish} dish @param {number} step */
  #keep(dish, step) {
    if (step % this.#stride === 0) this.#kept.push(dish);
    if (this.#kept.length <= MOST_KEPT) return;
    this.#kept = this.#kept.filter((_dish, index) => index % 2 === 0);
    this.#stride *= 2;
  }

  /** @returns {Work<void>} */
  *#plot() {
    const gap = this.#stride * Math.max(Math.ceil(this.horizon / this.#stride / MOST_PLOTTED), 1);
    for (let next = 0; next < this.horizon + gap; next += gap) {
      const step = Math.min(next, this.horizon);
      this.populations.push([step, (yield* this.at(BigInt(step))).population()]);
      yield 0;
    }
  }
}
