// The page's state in the fragment of its address. A fragment is untrusted input.

/** @typedef {"watch" | "try" | "edit"} ModeName */
/** @typedef {{ language: string, mode: ModeName, step: bigint, input: string }} State */

/** @type {ModeName[]} */
export const MODES = ["watch", "try", "edit"];

/** The page's own input is left out of a link if it is longer. */
const LONGEST_REPEATED = 100_000;
// Browsers refuse a page that rewrites its address too often: Safari, 100 times in 30 seconds.
const BURST = 30;
const GAP_MS = 400;
/** Writing a longer input to the address would delay a step, so it is debounced. */
const LONG = 2000;

/** A field that is missing or invalid takes the page's own default. @param {string} fragment @param {Data} data @returns {State} */
export function readState(fragment, data) {
  const fields = new Map([...new URLSearchParams(data.state), ...new URLSearchParams(fragment)]);
  const [language = "", step = "", input = data.input] = ["lang", "step", "input"].map((name) =>
    fields.get(name),
  );
  return {
    language: Object.hasOwn(data.catalogues, language) ? language : data.language,
    mode: MODES.find((mode) => mode === fields.get("mode")) ?? "watch",
    step: /^\d{1,100000}$/.test(step) ? BigInt(step) : 0n,
    input,
  };
}

/** @param {State} state @param {Data} data */
export function writeState({ language, mode, step, input }, data) {
  const fields = new URLSearchParams({ lang: language, mode, step: String(step) });
  if (input !== data.input || input.length <= LONGEST_REPEATED || data.state)
    fields.set("input", input);
  return String(fields);
}

/** Writes the state to the address, rate-limited by a token bucket. */
export class Address {
  #freeAt = 0;
  #timer = 0;

  /** @param {State} state @param {Data} data */
  set(state, data) {
    clearTimeout(this.#timer);
    const wait = Math.max(
      this.#freeAt - performance.now() - BURST * GAP_MS,
      state.input.length > LONG ? GAP_MS : 0,
    );
    if (wait > 0) this.#timer = setTimeout(() => this.#write(state, data), wait);
    else this.#write(state, data);
  }

  /** A link is being followed, and must not be written over. */
  forget() {
    clearTimeout(this.#timer);
  }

  /** @param {State} state @param {Data} data */
  #write(state, data) {
    const now = performance.now();
    this.#freeAt = Math.max(this.#freeAt, now) + GAP_MS;
    try {
      history.replaceState(null, "", `#${writeState(state, data)}`);
    } catch {
      // A mail program's viewer may give the page an address that cannot change.
    }
  }
}
