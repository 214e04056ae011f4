// Taking the input and the answer away: as files, as a copy of the page, as a link, on paper.

import { aside, box, button, card, element, fill } from "./dom.js";
import { _, sentence } from "./language.js";

/** The page as it was loaded, before the scripts built on it. */
const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/** @param {string} name @param {string} text @param {string} type */
function download(name, text, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** This page, starting from another state, which shows even without scripts. @param {Data} data @param {string} answer */
function copyOfPage(data, answer) {
  const [holder, fallback] = ["#data", "noscript"].map((query) => pristine.querySelector(query));
  if (holder) holder.textContent = JSON.stringify(data).replaceAll("<", "\\u003c");
  const note = _(
    "To play with this page, open it in a browser with JavaScript. Here is only the answer.",
  );
  fallback?.replaceChildren(element("p", { className: "note" }, note), element("pre", {}, answer));
  pristine.lang = document.documentElement.lang;
  return `<!DOCTYPE html>\n${pristine.outerHTML}\n`;
}

/** A file's text, small enough for its rows to fit the paper's width. @param {string} text */
function printed(text) {
  const rows = text.split("\n").slice(1);
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 1);
  const node = element("pre", {}, text);
  node.style.setProperty("--columns", String(widest));
  return node;
}

export class Sharing {
  /** Written only when it is downloaded. */
  #input = () => "";
  /** The output file, or why there is none. */
  #answer = "";
  #copied = element("p", { id: "copied", className: "aside", role: "status" });
  #shown = element("pre", { id: "answer", tabIndex: 0 });
  #details = element("details", {}, element("summary", {}, _("Show the answer")), this.#shown);
  #saveAnswer;
  /** What is printed. */
  sheet = element("div", { id: "sheet" });

  /** @param {Data} data @param {() => string} fragment */
  constructor(data, fragment) {
    const { task } = data;
    this.#saveAnswer = button("save-answer", _("Download the answer"), () =>
      download(`${task}.out`, this.#answer),
    );
    const copyLink = button("copy-link", _("Copy a link"), async () => {
      await navigator.clipboard.writeText(String(new URL(`#${fragment()}`, location.href)));
      this.#copied.textContent = _("The link is copied.");
    });
    // A link to a file on this device is of no use on another.
    copyLink.hidden = !location.protocol.startsWith("http") || !navigator.clipboard;
    const saveCopy = () =>
      download(
        `${task}.html`,
        copyOfPage({ ...data, state: fragment() }, this.#answer),
        "text/html",
      );
    this.node = card(
      _("Keep and share"),
      box(
        "buttons wrapping",
        button("save-input", _("Download the input"), () => download(`${task}.in`, this.#input())),
        this.#saveAnswer,
        button("save-page", _("Save a copy of this page"), saveCopy),
        copyLink,
        button("print", _("Print"), () => print()),
      ),
      aside(_("A copy opens with this input, step and language. It needs no internet.")),
      this.#copied,
      this.#details,
    );
  }

  /** The page is no longer as the copied link has it. */
  linkChanged() {
    this.#copied.textContent = "";
  }

  /** @param {string} input As typed. @param {() => string} exact The input in the statement's layout. @param {string | Phrase} answer */
  show(input, exact, answer) {
    const exists = typeof answer === "string";
    [this.#input, this.#answer] = [exact, exists ? answer : sentence(answer())];
    this.#saveAnswer.hidden = this.#details.hidden = !exists;
    this.#shown.textContent = exists ? answer : "";
    fill(this.sheet, [
      element("h2", {}, _("Input")),
      printed(input),
      element("h2", {}, _("Answer")),
      exists ? printed(answer) : element("p", {}, this.#answer),
    ]);
  }
}
