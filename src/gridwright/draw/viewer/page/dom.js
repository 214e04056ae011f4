/** The viewer's own elements, in a shadow root that a notebook's styles cannot reach. */
export class Dom {
  /** @param {HTMLElement} host */
  constructor(host) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.innerHTML = MARKUP;
  }

  /** @param {string} id */
  get(id) {
    return /** @type {HTMLElement} */ (this.root.getElementById(id));
  }

  /** @param {string} id */
  input(id) {
    return /** @type {HTMLInputElement} */ (this.get(id));
  }

  /**
   * Writing what is already there would still make the browser lay the page out again.
   * @param {string} id
   * @param {string} text
   */
  write(id, text) {
    if (this.get(id).textContent !== text) this.get(id).textContent = text;
  }

  /**
   * @param {string} id
   * @param {string} name
   * @param {string | boolean} value
   */
  set(id, name, value) {
    if (this.get(id).getAttribute(name) !== `${value}`) this.get(id).setAttribute(name, `${value}`);
  }

  /**
   * @param {string} id
   * @param {unknown} shown
   */
  show(id, shown) {
    this.get(id).toggleAttribute("hidden", !shown);
  }
}

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
