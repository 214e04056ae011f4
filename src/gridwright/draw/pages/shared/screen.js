// The page's layout, in one language.

import { Board } from "./board.js";
import { aside, box, button, card, element, fill, menu, prose } from "./dom.js";
import { _, sentence } from "./language.js";
import { MODES } from "./link.js";

/** @typedef {import("./link.js").ModeName} ModeName */

export class Screen {
  board = new Board();
  #title = element("span", { className: "title" });
  #heading = element("h2", { id: "heading" });
  #story = element("p", { id: "story" });
  #narration = element(
    "div",
    { id: "narration", tabIndex: 0, role: "status" },
    this.#heading,
    this.#story,
  );
  #readout = element("div", { id: "readout" });
  #controls = box("controls");
  #alert = element("p", { id: "alert", className: "note failure", role: "alert", hidden: true });
  #busy = element("p", { id: "busy", hidden: true }, _("Working…"));
  #notes = element("div", { id: "notes" });
  #legend = element("ul", { className: "legend", ariaLabel: _("Legend") });
  #panels = box("panels");
  /** @type {View | undefined} */
  #pictured;
  #tabs;
  #task;

  /**
   * @param {Data} data @param {string} language @param {string} rule @param {import("./sharing.js").Sharing} sharing
   * @param {{ enter(mode: ModeName): void, speak(language: string): void }} actions
   */
  constructor(data, language, rule, sharing, actions) {
    this.#task = data.task;
    const names = { watch: _("Watch"), try: _("Try it"), edit: _("Edit") };
    this.#tabs = MODES.map((mode) => button(mode, names[mode], () => actions.enter(mode)));
    this.languages = menu(
      "language",
      _("Language"),
      Object.keys(data.catalogues).map((code) => [code, code.toUpperCase()]),
      language,
    );
    this.languages.onchange = () => actions.speak(this.languages.value);
    const keys = aside(
      _(
        "Space plays. ← and →, or PageUp and PageDown, step; Home and End jump. On the grid, the arrows pick a cell, Enter presses it and Esc lets go.",
      ),
    );
    keys.classList.add("keys");
    this.board.node.append(this.#busy);
    document.documentElement.lang = language;
    fill(document.body, [
      element(
        "header",
        {},
        element("h1", {}, element("span", { className: "task" }, data.task), " ", this.#title),
        element("nav", { className: "tabs" }, this.#tabs),
        this.languages,
      ),
      element(
        "main",
        {},
        this.#alert,
        this.board.node,
        box(
          "side",
          box("console", this.#readout, this.#narration, this.#controls),
          this.#notes,
          this.#legend,
          this.#panels,
          Object.assign(card(_("The rule"), element("p", {}, rule), keys), { id: "rule" }),
          sharing.node,
        ),
        sharing.sheet,
      ),
    ]);
  }

  /** @param {string} title @param {Phrase[]} notes @param {Phrase | null} failure */
  describe(title, notes, failure) {
    this.#title.textContent = title;
    document.title = `${this.#task}: ${title}`;
    fill(this.#notes, [
      failure
        ? element("p", { id: "failure", className: "note failure" }, sentence(failure()))
        : [],
      notes.map((note) => element("p", { className: "note" }, sentence(note()))),
    ]);
  }

  /** @param {ModeName} name @param {Mode} mode */
  present(name, { view, controls }) {
    for (const tab of this.#tabs) tab.ariaPressed = String(tab.id === name);
    document.body.dataset.mode = name;
    fill(this.#controls, controls);
    fill(this.#panels, view.panels);
    this.board.endCloseUp();
    this.picture(view);
  }

  /** Put a view on the board, to be drawn with the next narration. @param {View} view */
  picture(view) {
    if (view !== this.#pictured) {
      fill(this.#legend, view.legend);
      fill(this.#readout, view.readout ?? []);
    }
    this.#pictured = view;
    this.board.prepare(view.scene);
  }

  /** Scroll the board into view, if a control far from it has changed it. */
  reveal() {
    if (this.board.node.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  /** @param {Narration} narration */
  tell(narration) {
    this.#heading.textContent = narration.heading;
    fill(this.#story, narration.story);
    this.#narration.dataset.tone = narration.tone ?? "";
    this.board.follow(narration);
  }

  /** A screen reader cannot keep up with Play, so it reads the step on which that stops. @param {boolean} on */
  muteAnnouncements(on) {
    this.#narration.ariaLive = this.board.caption.ariaLive = on ? "off" : "polite";
  }

  /** @param {boolean} on */
  busy(on) {
    this.#busy.hidden = !on;
  }

  /** A warning above everything, or none. @param {Phrase | null} warning */
  warn(warning) {
    this.#alert.hidden = !warning;
    fill(this.#alert, prose(warning?.() ?? ""));
  }
}
