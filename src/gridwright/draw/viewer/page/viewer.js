import { Controls } from "./controls.js";
import { Dom } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";
import { download, listenForPatterns, titleOf } from "./transfer.js";

/** The action of each key. Most actions are the ids of buttons too. */
const KEYS = new Map(
  Object.entries({
    " ": "play",
    Enter: "play",
    n: "step",
    b: "back",
    r: "reset",
    g: "go",
    "+": "double",
    "=": "double",
    "-": "halve",
    "]": "zoom-in",
    "[": "zoom-out",
    ArrowLeft: "left",
    ArrowRight: "right",
    ArrowUp: "up",
    ArrowDown: "down",
    f: "fit",
    l: "follow",
    t: "trail",
    d: "draw",
    m: "move",
    o: "show-patterns",
    i: "identify",
    "?": "show-help",
    Escape: "escape",
    "Ctrl+z": "undo",
    "Ctrl+Shift+z": "redo",
    "Ctrl+y": "redo",
    "Ctrl+c": "copy",
  }),
);
/** Actions that are only a command of the same name. */
const PLAIN = "stop reset double halve undo redo identify parent copy download soup".split(" ");
const ARROW_PIXELS = 90;
const SILENCE_MILLISECONDS = 3000;
const NEWLINE = 10;

/** The whole viewer, inside one element. */
export class Viewer {
  /**
   * @param {HTMLElement} host
   * @param {Link} link
   */
  constructor(host, link) {
    this.link = link;
    this.leaving = new AbortController();
    const dom = new Dom(host);
    this.dom = dom;
    this.send = this.send.bind(this);
    this.controls = new Controls(dom, this.send);
    this.panel = new Panel(dom);
    this.stage = new Stage(
      /** @type {HTMLCanvasElement} */ (dom.get("picture")),
      this.send,
      (frame) => this.shown(frame),
    );
    /** @type {About | null} */
    this.about = null;
    /** Times a command's answer. A notebook does not always tell its widgets of a kernel's end. */
    this.silence = 0;
    this.actions = this.makeActions();
    for (const button of dom.root.querySelectorAll("button")) {
      button.onclick = ({ detail }) => {
        // After a click with the mouse, Space should play, and not press the button again.
        if (detail) dom.get("viewer").focus();
        this.act(button.id);
      };
    }
    const { signal } = this.leaving;
    const hasFocus = () => !link.embedded || dom.root.activeElement !== null;
    const hasKeys = () =>
      hasFocus() && !dom.root.activeElement?.matches("textarea, input:not(#rate)");
    listenForGestures(this.stage, hasFocus);
    listenForPatterns(dom, (content, title) => this.open(content, title), { hasKeys, signal });
    addEventListener("keydown", (event) => hasKeys() && this.press(event), {
      signal,
      capture: true,
    });
    dom.get("text").onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.act("open-text");
    };
  }

  /** Ask for the first frame, as soon as the viewer has a size. */
  start() {
    this.stage.resizing.observe(this.stage.canvas);
  }

  /** @returns {Record<string, () => void>} */
  makeActions() {
    const { dom, stage, panel, controls, send } = this;
    /** @param {Command} command */
    const aim = (command) => {
      stage.settle();
      send(command);
    };
    return {
      ...Object.fromEntries(PLAIN.map((name) => [name, () => send([name])])),
      play: () => send([controls.frame?.playing ? "stop" : "play"]),
      step: () => send(["step", 1]),
      back: () => send(["step", -1]),
      go: () => dom.get("generation").focus(),
      fit: () => aim(["fit"]),
      find: () => aim(["fit"]),
      follow: () => aim(["follow", !controls.frame?.follow]),
      trail: () => send(["trail", !controls.frame?.trail]),
      "zoom-in": () => stage.glideBy({ doublings: 1 }),
      "zoom-out": () => stage.glideBy({ doublings: -1 }),
      left: () => stage.glideBy({ x: ARROW_PIXELS }),
      right: () => stage.glideBy({ x: -ARROW_PIXELS }),
      up: () => stage.glideBy({ y: ARROW_PIXELS }),
      down: () => stage.glideBy({ y: -ARROW_PIXELS }),
      move: () => this.setDrawing(false),
      draw: () => this.setDrawing(true),
      clear: () => {
        send(["clear"]);
        this.setDrawing(true);
      },
      "show-patterns": () => {
        if (!dom.get("gallery").firstChild) send(["gallery"]);
        panel.toggle("patterns");
      },
      "show-comments": () => panel.toggle("comments"),
      "show-help": () => panel.toggle("help"),
      close: () => panel.show(null),
      escape: () => (controls.frame?.working ? send(["stop"]) : panel.show(null)),
      choose: () => dom.get("file").click(),
      "open-text": () => this.openText(dom.input("text").value),
      settle: () => send(["identify", this.about?.report?.settles ?? ""]),
      theme: () => this.setDark(!dom.get("viewer").classList.contains("dark")),
      dismiss: () => {},
    };
  }

  /** @param {string} action */
  act(action) {
    this.controls.tell("");
    this.actions[action]();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // On many keyboards a bracket needs AltGr, which comes as Ctrl and Alt.
    const control = (event.ctrlKey || event.metaKey) && !event.altKey;
    const action = KEYS.get(control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key);
    const focused = this.dom.root.activeElement;
    const browserNeedsIt =
      (action === "play" && focused?.matches("button")) ||
      (key.startsWith("Arrow") && (event.altKey || focused?.matches("#rate, #panel *"))) ||
      (action === "copy" && `${getSelection()}`);
    if (!action || browserNeedsIt) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down must not queue up more steps than Python can take.
    const queues = event.repeat && this.controls.frame?.working && !key.startsWith("Arrow");
    if (!queues) this.act(action);
  }

  /** @type {Send} */
  send(command, data = new Uint8Array()) {
    if (this.leaving.signal.aborted) return;
    const line = new TextEncoder().encode(`${JSON.stringify(command)}\n`);
    const message = new Uint8Array(line.length + data.length);
    message.set(line);
    message.set(data, line.length);
    if (this.link.embedded && command[0] !== "ready") {
      this.silence ||= setTimeout(() => this.dom.show("silent", true), SILENCE_MILLISECONDS);
    }
    // Last, because JupyterLab throws here once its kernel is shut down.
    this.link.send(message);
  }

  /** @param {Uint8Array} bytes a message from Python */
  receive(bytes) {
    clearTimeout(this.silence);
    this.silence = 0;
    this.dom.show("silent", false);
    const end = bytes.indexOf(NEWLINE);
    /** @type {Message} */
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    const data = bytes.subarray(end + 1);
    if (message.type === "frame") this.stage.take(message, data);
    else if (message.type === "about") this.describe(message);
    else if (message.type === "gallery")
      this.panel.setGallery(message, (name) => this.openText(name));
    else if (message.type === "download") download(message.name, data);
    else this.copy(message.name, data);
  }

  /** @param {Frame} frame */
  shown(frame) {
    if (this.leaving.signal.aborted) return;
    if (!this.controls.frame && frame.population === "0") this.setDrawing(true);
    this.controls.show(frame);
    this.dom.write("cell", this.stage.cell?.join(", ") ?? "");
  }

  /** @param {About} about */
  describe(about) {
    const { dom, stage } = this;
    this.about = about;
    if (!this.link.embedded) document.title = `${about.title} · Gridwright`;
    dom.write("title", about.title);
    dom.write("place", about.place);
    this.controls.fill("rule", about.rule);
    this.panel.setComments(about.comments);
    // The frame in hand may outline the objects of the last report.
    if (stage.latest) stage.latest.frame.outlines = [];
    Object.assign(stage.marks, { tallies: about.report?.here ?? [], chosen: null });
    this.panel.setReport(about.report, (row) => {
      stage.marks.chosen = row;
      stage.redraw();
    });
  }

  /** @param {string} text */
  openText(text) {
    this.open(new Blob([text]), titleOf(text));
  }

  /**
   * @param {Blob} content
   * @param {string} title
   */
  async open(content, title) {
    const megabytes = this.link.largestFile / 2 ** 20;
    if (content.size > this.link.largestFile) {
      const advice = this.link.embedded ? "life.load" : "gridwright life view FILE";
      this.controls.tell(`This is larger than ${megabytes} MB. Open it with ${advice}`, true);
      return;
    }
    try {
      this.send(["open", title], new Uint8Array(await content.arrayBuffer()));
    } catch {
      this.controls.tell(`The browser could not read ${title}. Is it a folder?`, true);
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array} data
   */
  async copy(name, data) {
    try {
      await navigator.clipboard.writeText(new TextDecoder().decode(data));
      this.controls.tell(name.endsWith(".rle") ? "Copied as RLE" : "Copied as a macrocell");
    } catch {
      this.controls.tell("The browser did not allow copying. Use Download", true);
    }
  }

  /** @param {boolean} drawing */
  setDrawing(drawing) {
    this.stage.marks.drawing = drawing;
    this.stage.canvas.classList.toggle("drawing", drawing);
    this.dom.set("draw", "aria-pressed", drawing);
    this.dom.set("move", "aria-pressed", !drawing);
  }

  /** @param {boolean} dark */
  setDark(dark) {
    this.dom.get("viewer").classList.toggle("dark", dark);
    this.stage.painter.isStyled = false;
    this.stage.redraw();
  }

  /**
   * Python is gone. The last picture stays, and the controls are switched off.
   * @param {string} why
   */
  end(why) {
    const { dom } = this;
    this.leaving.abort();
    clearTimeout(this.silence);
    this.stage.resizing.disconnect();
    for (const id of ["top", "bottom", "panel", "edit-tools", "view-tools", "picture"]) {
      dom.get(id).inert = true;
    }
    for (const id of ["lost", "slow", "notice", "silent", "empty"]) dom.show(id, false);
    dom.write("ended", why);
    dom.show("ended", true);
  }
}
