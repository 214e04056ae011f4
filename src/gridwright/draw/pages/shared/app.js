// The page as a whole: its language, its mode, its input and its step.

import { Editing } from "./editing.js";
import { listenToKeys } from "./keys.js";
import { _, speak } from "./language.js";
import { Address, readState, writeState } from "./link.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { Sharing } from "./sharing.js";
import { readInput, solveInput } from "./solving.js";
import { onThemeChange } from "./theme.js";
import { Trying } from "./trying.js";
import { Runner } from "./work.js";

/** Tries at this many inputs, or steps of them, are kept. */
const MOST_ATTEMPTS = 30;

/** @template Problem, Solution @template {AnyAttempt} Try */
export class App {
  /** @type {Data} */
  #data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  #state = readState(location.hash.slice(1), this.#data);
  #address = new Address();
  #runner = new Runner();
  /** @type {Mode | null} */
  #mode = null;
  /** @type {Map<string, Try>} By step and input, the latest last. */
  #attempts = new Map();
  /** Whether Try it shows a program's output. */
  #onShow = { output: false };
  /** @type {Phrase | null} Why the link's input is not on show. */
  #warning = null;
  /** Whether the input being solved comes from a link, which says the step too. */
  #linked = false;
  #subject;
  #session;
  #screen;
  #sharing;

  /** @param {Subject<Problem, Solution, Try>} subject */
  constructor(subject) {
    this.#subject = subject;
    /** @type {Session<Problem, Solution>} */
    const session = new Session(
      {
        read: (text, firstLine) => readInput(subject.task, text, this.#data, firstLine),
        solve: (input) => solveInput(subject.task, input, this.#data),
      },
      {
        solved: (changed) => this.#onSolved(changed),
        working: () => this.#onWorking(),
        refused: () => this.#onRefused(),
      },
    );
    this.#session = session;
    [this.#screen, this.#sharing] = this.#build();
    this.#followLink();
    addEventListener("hashchange", () => {
      this.#address.forget();
      this.#state = readState(location.hash.slice(1), this.#data);
      [this.#screen, this.#sharing] = this.#build();
      this.#followLink();
    });
    listenToKeys((key) => this.#actionFor(key));
    onThemeChange(() => this.#screen.board.paint());
    this.#takeDroppedFiles();
  }

  /** @returns {[Screen, Sharing]} */
  #build() {
    const { language } = this.#state;
    this.#leave();
    speak(language, this.#data.catalogues);
    const sharing = new Sharing(this.#data, () => writeState(this.#state, this.#data));
    const screen = new Screen(this.#data, language, this.#subject.rule(), sharing, {
      enter: (mode) => this.#enter(mode),
      speak: (language) => this.#speak(language),
    });
    return [screen, sharing];
  }

  #followLink() {
    [this.#linked, this.#warning] = [true, null];
    /** @param {import("./errors.js").BadInput} refusal */
    const refused = (refusal) => {
      const text = this.#session.solved?.text ?? this.#data.input;
      [this.#linked, this.#state.step] = [true, 0n];
      this.#warning = () =>
        _("The link's input was refused ({reason}). Another is shown.", {
          reason: refusal.describe(),
        });
      this.#session.change(text, { refused: (fault) => this.#screen.warn(() => fault.describe()) });
    };
    this.#session.change(this.#state.input, { refused });
  }

  /** @param {boolean} changed */
  #onSolved(changed) {
    if (changed) this.#onShow.output = false;
    if (changed && !this.#linked) [this.#state.step, this.#warning] = [0n, null];
    this.#linked = false;
    this.#describe();
    if (this.#mode instanceof Editing) this.#mode.refresh();
    else this.#enter(this.#state.mode);
    this.#record();
  }

  #onWorking() {
    this.#screen.busy(true);
    if (this.#mode instanceof Editing) this.#mode.refresh();
  }

  /** An input that is too hard may be refused after the editor was left. */
  #onRefused() {
    if (this.#mode instanceof Editing) this.#mode.refresh();
    else this.#enter("edit");
  }

  /** @param {string} language */
  #speak(language) {
    this.#state.language = language;
    [this.#screen, this.#sharing] = this.#build();
    this.#describe();
    this.#enter(this.#state.mode);
    this.#screen.languages.focus();
  }

  #describe() {
    const { solved } = this.#session;
    const { task } = this.#subject;
    this.#screen.busy(this.#session.busy);
    if (!solved) return;
    const answer = task.answer(solved.solution);
    this.#state.input = solved.text;
    this.#screen.warn(this.#warning);
    this.#screen.describe(
      this.#subject.title(solved.solution),
      solved.notes,
      typeof answer === "string" ? null : answer,
    );
    this.#sharing.show(solved.text, () => task.input(solved.solution), answer);
  }

  #leave() {
    if (this.#mode instanceof Player) this.#mode.close();
    this.#runner.stop();
    this.#mode = null;
  }

  /** @param {import("./link.js").ModeName} name */
  #enter(name) {
    this.#leave();
    this.#state.mode = name;
    const { solved } = this.#session;
    if (!solved) return;
    if (name === "watch") this.#present(this.#watching(solved.solution));
    else if (name === "edit") this.#present(this.#editing(solved.solution));
    else
      this.#runner.run(this.#subject.attempt(solved.solution, this.#state.step), (blank) =>
        this.#present(this.#trying(solved.solution, this.#kept(blank, solved.text))),
      );
  }

  /** The pupil's earlier try at the same exercise, or else this new one. @param {Try} blank @param {string} input */
  #kept(blank, input) {
    const key = `${blank.step}\n${input}`;
    const attempt = this.#attempts.get(key) ?? blank;
    this.#attempts.delete(key);
    this.#attempts = new Map([...this.#attempts].slice(1 - MOST_ATTEMPTS)).set(key, attempt);
    return attempt;
  }

  /** @param {Mode} mode */
  #present(mode) {
    this.#mode = mode;
    this.#screen.present(this.#state.mode, mode);
    mode.refresh();
    this.#record();
  }

  /** @param {Solution} solution */
  #watching(solution) {
    return new Player(
      this.#subject.film(solution, this.#host()),
      this.#state.step,
      this.#screen,
      (step) => {
        if (step === this.#state.step) return;
        this.#state.step = step;
        this.#record();
      },
    );
  }

  /** @param {Solution} solution @param {Try} attempt */
  #trying(solution, attempt) {
    const subject = this.#subject;
    const exercise = subject.exercise(attempt, this.#host());
    return new Trying({ subject, solution, attempt, exercise, onShow: this.#onShow }, this.#screen);
  }

  /** @param {Solution} solution */
  #editing(solution) {
    const [subject, host] = [this.#subject, this.#host()];
    return new Editing(subject, subject.editor(solution, host), this.#session, this.#screen, host);
  }

  /** @returns {Host} */
  #host() {
    const session = this.#session;
    return {
      data: this.#data,
      board: this.#screen.board,
      refresh: () => this.#mode?.refresh(),
      reveal: () => this.#screen.reveal(),
      seek: (step) => this.#seek(step),
      change: (text, source) => session.change(text, source),
      refuse: (reason, field, unfinished) =>
        session.refuse({ reason, field: field.id, unfinished }, field),
      release: (field) => session.release(field),
    };
  }

  /** @param {bigint} step */
  #seek(step) {
    if (this.#mode instanceof Player) return this.#mode.seek(step);
    this.#state.step = step;
    this.#enter(this.#state.mode === "try" ? "try" : "watch");
  }

  #record() {
    this.#address.set(this.#state, this.#data);
    this.#sharing.linkChanged();
  }

  /** @param {string} key */
  #actionFor(key) {
    const mode = this.#mode;
    if (mode instanceof Editing || mode instanceof Trying)
      return { Undo: () => mode.undo(), Redo: () => mode.redo() }[key];
    if (!(mode instanceof Player)) return undefined;
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => mode.toggle(),
      Home: () => mode.seek(0n),
      End: () => mode.seek(mode.view.last),
      ArrowLeft: () => mode.stepBy(-1n),
      PageUp: () => mode.stepBy(-1n),
      ArrowRight: () => mode.stepBy(1n),
      PageDown: () => mode.stepBy(1n),
    };
    return actions[key];
  }

  #takeDroppedFiles() {
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#enter("edit");
      if (this.#mode instanceof Editing) this.#mode.open(file);
    });
  }
}
