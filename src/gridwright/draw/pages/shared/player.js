// The player: buttons, slider and keys that move through a page's frames.

const TURN_MS = 800;
const USES_SPACE = "button, select, summary, [type=checkbox]";
const USES_ARROWS = "select, [tabindex]:not(#viewport)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const eased = (share) => share * share * (3 - 2 * share);

/**
 * Plays a film, which is an object with:
 *   length        the number of frames
 *   show(index)   updates the page's panels and returns { heading, story }
 *   paint(time)   draws the grid; between two frames, time is a fraction
 *   turns(index)  whether something moves on the way from the frame before to this one
 *   pause(index)  how long play rests on the frame, in milliseconds
 */
class Player {
  #film;
  #index = 0;
  #time = 0;
  #playing = false;
  #timer;
  #animation;

  constructor(film) {
    this.#film = film;
    const actions = {
      first: () => this.seek(0),
      back: () => this.#step(-1),
      play: () => this.#toggle(),
      forward: () => this.#step(1),
      last: () => this.seek(this.#last),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    this.#listenToKeys({
      Home: actions.first,
      ArrowLeft: actions.back,
      " ": actions.play,
      ArrowRight: actions.forward,
      End: actions.last,
    });
    byId("slider").max = this.#last;
    byId("slider").oninput = (event) => this.seek(event.target.valueAsNumber);
    byId("play").ariaDisabled = this.#last === 0;
    this.seek(0);
  }

  /** Stop, and go straight to a frame. */
  seek(index) {
    this.#setPlaying(false);
    this.#go(index, 0);
  }

  get #last() {
    return this.#film.length - 1;
  }

  get #speed() {
    return Number(byId("speed").value);
  }

  #listenToKeys(actions) {
    document.addEventListener("keydown", (event) => {
      const { key, target } = event;
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      const ownUse = key === " " ? USES_SPACE : USES_ARROWS;
      if (!actions[key] || modified || event.defaultPrevented || target.closest(ownUse)) return;
      event.preventDefault();
      actions[key]();
    });
  }

  #step(direction) {
    this.#setPlaying(false);
    const index = clamp(this.#index + direction, 0, this.#last);
    if (index !== this.#index) this.#go(index, this.#turnTime(Math.max(index, this.#index)));
  }

  #toggle() {
    this.#setPlaying(!this.#playing && this.#last > 0);
    if (!this.#playing) return;
    if (this.#index < this.#last) this.#advance();
    else this.#playFrame(0, 0);
  }

  #advance() {
    this.#playFrame(this.#index + 1, this.#turnTime(this.#index + 1));
  }

  #playFrame(index, duration) {
    if (index === this.#last) this.#setPlaying(false);
    else
      this.#timer = setTimeout(
        () => this.#advance(),
        duration + this.#film.pause(index) / this.#speed,
      );
    this.#go(index, duration);
  }

  #turnTime(index) {
    return this.#film.turns(index) && !reducedMotion.matches ? TURN_MS / this.#speed : 0;
  }

  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    // A screen reader cannot keep up with play, so it reads the frame on which play stops.
    byId("narration").ariaLive = byId("cell").ariaLive = playing ? "off" : "polite";
  }

  #go(index, duration) {
    this.#index = index;
    const { heading, story } = this.#film.show(index);
    byId("heading").textContent = heading;
    byId("story").replaceChildren(...[story].flat());
    Object.assign(byId("slider"), { value: index, ariaValueText: heading });
    // Not `disabled`, which would take the keyboard's focus away from the button.
    byId("first").ariaDisabled = byId("back").ariaDisabled = index === 0;
    byId("last").ariaDisabled = byId("forward").ariaDisabled = index === this.#last;
    this.#glide(duration);
  }

  /** Bring the picture to the current frame, from wherever an unfinished turn has left it. */
  #glide(duration) {
    cancelAnimationFrame(this.#animation);
    const from = clamp(this.#time, this.#index - 1, this.#index + 1);
    const started = performance.now();
    const tick = () => {
      const share = duration ? Math.min((performance.now() - started) / duration, 1) : 1;
      this.#time = from + (this.#index - from) * eased(share);
      this.#film.paint(this.#time);
      if (share < 1) this.#animation = requestAnimationFrame(tick);
    };
    tick();
  }
}
