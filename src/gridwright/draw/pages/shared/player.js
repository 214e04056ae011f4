// Watching the solution: buttons and a slider that move through a film.

import { box, button, element, enable, iconButton, menu } from "./dom.js";
import { remembered } from "./fields.js";
import { clamp } from "./grid.js";
import { _ } from "./language.js";
import { TURN_MS, Tween } from "./motion.js";
import { Runner } from "./work.js";

/** Play leaves out steps of a longer film. */
const MOST_PLAYED = 1000;
/** @type {[string, string][]} */
const SPEEDS = [
  ["0.25", "¼×"],
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["4", "4×"],
];

/** @implements {Mode} */
export class Player {
  step = 0n;
  #playing = false;
  #timer = 0;
  #runner = new Runner();
  #screen;
  #onStep;
  #time;
  #first = iconButton(
    "first",
    _("To the start (Home)"),
    "M4 6h2v12H4zm9 0v12l-7-6zm7 0v12l-7-6z",
    () => this.seek(0n),
  );
  #back = iconButton("back", _("Step back (Left arrow)"), "M7 6h2v12H7zm10 0v12l-8-6z", () =>
    this.stepBy(-1n),
  );
  #play = button("play", "", () => this.toggle());
  #forward = iconButton(
    "forward",
    _("Step forward (Right arrow)"),
    "M15 6h2v12h-2zM7 6v12l8-6z",
    () => this.stepBy(1n),
  );
  #last = iconButton("last", _("To the end (End)"), "M18 6h2v12h-2zM4 6v12l7-6zm7 0v12l7-6z", () =>
    this.seek(this.view.last),
  );
  #speed = remembered(menu("speed", _("Speed"), SPEEDS, "1"));
  #slider = element("input", { id: "slider", type: "range", ariaLabel: _("Position") });
  controls = [
    this.#slider,
    box("buttons", this.#first, this.#back, this.#play, this.#forward, this.#last, this.#speed),
  ];

  /** @param {Film} film @param {bigint} step @param {import("./screen.js").Screen} screen @param {(step: bigint) => void} onStep */
  constructor(film, step, screen, onStep) {
    this.view = film;
    this.step = step;
    this.#screen = screen;
    this.#onStep = onStep;
    this.#time = new Tween(0, () => {
      film.animate?.(this.#time.value);
      screen.board.paint();
    });
    this.#play.className = "primary";
    enable(this.#play, film.last > 0);
    this.#slider.max = String(film.horizon + Number(film.last > film.horizon));
    this.#slider.oninput = () => this.seek(this.#withinHorizon(this.#slider.valueAsNumber));
  }

  refresh() {
    this.seek(this.step);
  }

  /** Stop, and go straight to a step. @param {bigint} step */
  seek(step) {
    this.#setPlaying(false);
    this.#go(step < this.view.last ? step : this.view.last, false);
  }

  /** @param {bigint} direction */
  stepBy(direction) {
    this.#setPlaying(false);
    const step = this.step + direction;
    if (step >= 0 && step <= this.view.last) this.#go(step, true);
  }

  toggle() {
    this.#setPlaying(!this.#playing && this.view.last > 0);
    if (this.#playing && this.step < this.view.last) this.#advance();
    else if (this.#playing) this.#go(0n, false);
  }

  close() {
    this.#setPlaying(false);
    this.#runner.stop();
    this.#time.stop();
  }

  /** @param {number} step */
  #withinHorizon(step) {
    return step > this.view.horizon ? this.view.last : BigInt(step);
  }

  #advance() {
    const stride = this.view.animate ? 1 : Math.ceil(this.view.horizon / MOST_PLAYED);
    this.#go(this.#withinHorizon(Number(this.step) + stride), true);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    this.#play.textContent = playing ? _("Pause") : _("Play");
    this.#screen.muteAnnouncements(playing);
  }

  /** @param {bigint} step @param {boolean} smoothly */
  #go(step, smoothly) {
    const { view: film } = this;
    const [from, to] = [Number(this.step), Number(step)];
    const speed = Number(this.#speed.value);
    const duration = smoothly && film.turns?.(Math.max(from, to)) ? TURN_MS / speed : 0;
    this.step = step;
    if (step === film.last) this.#setPlaying(false);
    this.#slider.valueAsNumber =
      step === film.last ? Number(this.#slider.max) : Math.min(to, film.horizon);
    for (const control of [this.#first, this.#back]) enable(control, step > 0);
    for (const control of [this.#forward, this.#last]) enable(control, step < film.last);
    this.#runner.run(film.show(step), (narration) => {
      if (film.animate) this.#animate(to, duration);
      this.#screen.tell(narration);
      this.#slider.ariaValueText = narration.heading;
      this.#onStep(step);
      if (this.#playing)
        this.#timer = setTimeout(() => this.#advance(), duration + film.pause / speed);
    });
  }

  /** Bring the picture to a step, from wherever an unfinished turn has left it. @param {number} step @param {number} duration */
  #animate(step, duration) {
    this.#time.jumpTo(duration ? clamp(this.#time.value, step - 1, step + 1) : step);
    this.view.animate?.(this.#time.value);
    if (duration) this.#time.moveTo(step, duration);
  }
}
