/** @import { Dom } from "./dom.js" */

/** Steps a second, at each stop of the slider. */
const RATES = [1, 2, 4, 8, 15, 30, 60];
const NOTICE_MILLISECONDS = 6000;

/** The bars and the chips: what they show of a frame, and the fields in which the user types. */
export class Controls {
  /**
   * @param {Dom} dom
   * @param {Send} send
   */
  constructor(dom, send) {
    this.dom = dom;
    this.noticeNumber = 0;
    this.noticeTimer = 0;
    /** @type {Frame | null} */
    this.frame = null;
    /** @type {Record<string, string>} what each field holds when nobody is typing in it */
    this.values = {};
    for (const [id, command] of [
      ["generation", "go"],
      ["step-size", "step-size"],
      ["rule", "rule"],
    ]) {
      const input = dom.input(id);
      input.onfocus = () => input.select();
      input.onblur = () => this.fill(id, this.values[id]);
      input.onchange = () => {
        if (input.value.trim() && input.value !== this.values[id]) send([command, input.value]);
        dom.get("viewer").focus();
      };
      input.onkeydown = ({ key }) => {
        if (key === "Escape") input.value = this.values[id];
        if (key === "Escape" || key === "Enter") dom.get("viewer").focus();
      };
    }
    dom.input("rate").oninput = () => send(["rate", RATES[dom.input("rate").valueAsNumber]]);
  }

  /**
   * @param {string} id
   * @param {string} value
   */
  fill(id, value) {
    const input = this.dom.input(id);
    this.values[id] = value;
    if (this.dom.root.activeElement !== input && input.value !== value) input.value = value;
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame === this.frame) return;
    const { dom } = this;
    this.frame = frame;
    this.fill("generation", frame.generation);
    this.fill("step-size", frame.step);
    this.fill("rate", `${RATES.indexOf(frame.rate)}`);
    dom.write("rate-text", `${frame.rate}/s`);
    dom.write("population", frame.population);
    dom.set("generation-field", "style", `--digits: ${frame.generation.length}`);
    dom.set("population-field", "style", `--digits: ${frame.range[1].length}`);
    dom.write("scale", scaleOf(frame));
    dom.set("play", "title", frame.playing ? "Pause (Space)" : "Play (Space)");
    dom.set("play-icon", "href", frame.playing ? "#i-pause" : "#i-play");
    dom.set("follow", "aria-pressed", frame.follow);
    dom.set("trail", "aria-pressed", frame.trail);
    for (const id of ["reset", "back"]) dom.set(id, "aria-disabled", frame.atStart);
    dom.set("undo", "aria-disabled", !frame.canUndo);
    dom.set("redo", "aria-disabled", !frame.canRedo);
    dom.show("empty", frame.atStart && frame.population === "0");
    dom.show("lost", frame.lost);
    dom.show("slow", frame.slow);
    if (frame.slow) {
      const { label, percent } = frame.slow;
      dom.write("slow-text", `${label}…${percent ? ` ${percent}%` : ""}`);
    }
    if (frame.notice.number !== this.noticeNumber) this.tell(frame.notice.text, frame.notice.bad);
    this.noticeNumber = frame.notice.number;
    this.plot(frame);
  }

  /** @param {Frame} frame */
  plot({ plot, range: [least, most] }) {
    const heights = plot.length > 1 ? plot : [plot[0], plot[0]];
    const gap = 100 / (heights.length - 1);
    const line = `M${heights.map((height, at) => `${(at * gap).toFixed(2)} ${100 - height}`)}`;
    this.dom.set("plot-line", "d", line);
    this.dom.set("plot-area", "d", `${line}V104H0z`);
    // Long numbers would leave no room for the plot.
    const labelled = least !== most && most.length < 12;
    this.dom.write("most", labelled ? most : "");
    this.dom.write("least", labelled ? least : "");
  }

  /**
   * A fault stays until it is dismissed or the next command is given. Other news fades.
   * @param {string} text
   */
  tell(text, bad = false) {
    this.dom.write("notice-text", text);
    this.dom.get("notice").classList.toggle("bad", bad);
    this.dom.show("notice", text);
    clearTimeout(this.noticeTimer);
    if (text && !bad) {
      this.noticeTimer = setTimeout(() => this.tell(""), NOTICE_MILLISECONDS + 40 * text.length);
    }
  }
}

/** @param {Frame} frame */
function scaleOf({ dot, level }) {
  if (!level) return `${Number(dot.toFixed(1))} px a cell`;
  const cells = level > 20 ? `2^${level}` : Number((2 ** level / dot).toPrecision(2));
  return `${cells.toLocaleString("en")} cells a pixel`;
}
