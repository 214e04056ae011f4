// Long computations, run in slices so that the page keeps responding.

/** Short enough not to be felt, and long enough that drawing between slices costs little. */
const SLICE_MS = 40;

/** Runs one computation at a time. A new one takes the place of one that is unfinished. */
export class Runner {
  /** @type {unknown} */
  #current = null;

  /**
   * The first slice runs at once, so short work is done when this returns.
   * @template Result @param {Work<Result>} work @param {(result: Result) => void} done
   */
  run(work, done) {
    this.#current = work;
    const slice = () => {
      if (this.#current !== work) return;
      const until = performance.now() + SLICE_MS;
      let state = work.next();
      while (!state.done && performance.now() < until) state = work.next();
      if (!state.done) return later(slice);
      this.#current = null;
      done(state.value);
    };
    slice();
  }

  stop() {
    this.#current = null;
  }
}

/** Browsers throttle nested timers and those of hidden tabs, but not a MessageChannel. @param {() => void} call */
function later(call) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    call();
  };
  port2.postMessage(null);
}

/**
 * The result, or null if it takes more than this much work. Work is counted, not timed, so every
 * device takes the same inputs.
 * @template Result @param {number} most @param {Work<Result>} work @returns {Work<Result | null>}
 */
export function* within(most, work) {
  for (let spent = 0; spent <= most; ) {
    const state = work.next();
    if (state.done) return state.value;
    spent += state.value;
    yield state.value;
  }
  return null;
}

/** A result that is already there, as work. @template Result @param {Result} result @returns {Work<Result>} */
export function* ready(result) {
  yield 0;
  return result;
}
