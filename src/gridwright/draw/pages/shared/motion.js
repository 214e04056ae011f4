// Turning smoothly, unless the system asks for reduced motion.

export const TURN_MS = 800;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A number animated towards a target with ease-in-out. A new target starts from its current value. */
export class Tween {
  #frame = 0;
  #draw;

  /** @param {number} value @param {() => void} draw Called whenever the value has moved. */
  constructor(value, draw) {
    this.value = this.target = value;
    this.#draw = draw;
  }

  /** @param {number} target @param {number} duration In milliseconds. */
  moveTo(target, duration) {
    this.stop();
    this.target = target;
    const [from, started] = [this.value, performance.now()];
    const tick = () => {
      const instant = !duration || reducedMotion.matches;
      const share = instant ? 1 : Math.min((performance.now() - started) / duration, 1);
      this.value = share < 1 ? from + (target - from) * share * share * (3 - 2 * share) : target;
      this.#draw();
      if (share < 1) this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }

  /** Set the value at once, without drawing. @param {number} target */
  jumpTo(target) {
    this.stop();
    this.value = this.target = target;
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }
}
