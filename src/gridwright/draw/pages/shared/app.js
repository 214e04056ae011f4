// The page as a whole: its language, its mode, its input and its step.

import { Editing } from "./editing.js";
import { listenToKeys } from "./keys.js";
import { _, speak } from "./language.js";
import { Address, readState, writeState } from "./link.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { Sharing } from "./sharing.js";
import { solved } from "./solving.js";
import { onThemeChange } from "./theme.js";
import { trying } from "./trying.js";
import { Runner } from "./work.js";

/** @template Problem, Solution @template {Attempt} Try */
export class App {
  /** @type {Data} */
  #data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  #state = readState(location.hash.slice(1), this.#data);
  #address = new Address();
  #runner = new Runner();
  /** @type {Mode | null} */
  #mode = null;
  /** @type {Try | null} */
  #attempt = null;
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
    this.#session = new Session((text) => solved(subject.task, text, this.#data), {
      busy: (on) => this.#screen.busy(on),
      solved: (changed) => this.#onSolved(changed),
    });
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
    this.#session.change(this.#state.input, (refusal) => {
      this.#warning = () =>
        _("The link's input was refused ({reason}). Another is shown.", {
          reason: refusal.describe(),
        });
      this.#state.step = 0n;
      this.#session.change(this.#session.solved?.text ?? this.#data.input, (fault) =>
        this.#screen.warn(() => fault.describe()),
      );
    });
  }

  /** @param {boolean} changed */
  #onSolved(changed) {
    if (changed || this.#linked) this.#attempt = null;
    if (changed && !this.#linked) [this.#state.step, this.#warning] = [0n, null];
    this.#linked = false;
    this.#describe();
    if (this.#mode instanceof Editing) this.#mode.refresh();
    else this.#enter(this.#state.mode);
    this.#record();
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
    if (!solved) return this.#screen.busy(true);
    const answer = this.#subject.task.answer(solved.solution);
    this.#state.input = solved.text;
    this.#screen.warn(this.#warning);
    this.#screen.describe(
      this.#subject.title(solved.solution),
      solved.notes,
      typeof answer === "string" ? null : answer,
    );
    this.#sharing.show(solved.text, answer);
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
    const solution = this.#session.solved?.solution;
    if (solution === undefined) return;
    if (name === "watch") this.#present(this.#watching(solution));
    else if (name === "edit") this.#present(this.#editing(solution));
    else if (this.#attempt) this.#present(this.#trying(solution, this.#attempt));
    else
      this.#runner.run(this.#subject.attempt(solution, this.#state.step), (attempt) => {
        this.#attempt = attempt;
        this.#present(this.#trying(solution, attempt));
      });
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
        if (this.#attempt?.followsStep) this.#attempt = null;
        this.#state.step = step;
        this.#record();
      },
    );
  }

  /** @param {Solution} solution @param {Try} attempt */
  #trying(solution, attempt) {
    const subject = this.#subject;
    /** @param {string} output */
    const check = (output) => subject.task.check(solution, output);
    return trying(attempt, subject.exercise(attempt, this.#host()), check, this.#screen);
  }

  /** @param {Solution} solution */
  #editing(solution) {
    const [subject, session, host] = [this.#subject, this.#session, this.#host()];
    const random = () => subject.random(session.solved?.solution ?? solution);
    return new Editing(subject.editor(solution, host), session, random, this.#screen, host);
  }

  /** @returns {Host} */
  #host() {
    return {
      data: this.#data,
      board: this.#screen.board,
      refresh: () => this.#mode?.refresh(),
      seek: (step) => this.#seek(step),
      change: (text, source, firstLine) =>
        this.#session.change(
          text,
          (refusal) => this.#refuse(refusal.describe(firstLine), source),
          source,
        ),
      refuse: (reason, field) => {
        this.#session.abandon();
        this.#refuse(reason, field);
      },
    };
  }

  /** @param {bigint} step */
  #seek(step) {
    if (this.#mode instanceof Player) return this.#mode.seek(step);
    [this.#state.step, this.#attempt] = [step, null];
    this.#enter(this.#state.mode === "try" ? "try" : "watch");
  }

  /** A slow refusal may come after the editor was left. @param {string} reason @param {object} [source] */
  #refuse(reason, source) {
    if (!(this.#mode instanceof Editing)) this.#enter("edit");
    if (this.#mode instanceof Editing) this.#mode.refuse(reason, source);
  }

  #record() {
    this.#address.set(this.#state, this.#data);
  }

  /** @param {string} key */
  #actionFor(key) {
    const mode = this.#mode;
    if (mode instanceof Editing && key === "Undo") return () => this.#session.undo();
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
