// Changing the input: a task's own editor, and what all tasks have.

import { box, button, card, element, enable } from "./dom.js";
import { BadInput, caught } from "./errors.js";
import { labelled, textField, update } from "./fields.js";
import { _, sentence } from "./language.js";
import { LONGEST_INPUT, tooLong } from "./solving.js";
import { decode } from "./text.js";

/** @template Solution @implements {Mode} */
export class Editing {
  #text = textField("input");
  #complaint = element("p", { id: "complaint", className: "near" });
  /** @type {HTMLElement | undefined} */
  #faulty;
  #editor;
  #session;
  #screen;
  #host;
  #undo;

  /**
   * @param {Editor<Solution>} editor @param {import("./session.js").Session<Solution>} session
   * @param {() => string} random @param {import("./screen.js").Screen} screen @param {Host} host
   */
  constructor(editor, session, random, screen, host) {
    this.#editor = editor;
    this.#session = session;
    this.#screen = screen;
    this.#host = host;
    this.#undo = button("undo", _("Undo"), () => session.undo());
    this.#text.oninput = () => host.change(this.#text.value, this.#text);
    this.#complaint.dataset.tone = "wrong";
    const picker = element("input", { id: "file", type: "file", hidden: true });
    picker.onchange = async () => {
      await this.open(picker.files?.[0]);
      picker.value = "";
    };
    const hint = _("Type or paste a whole {task}.in here", { task: host.data.task });
    this.view = {
      ...editor,
      panels: [...editor.panels, card(_("The input file"), labelled(hint, this.#text))],
    };
    this.controls = [
      box("buttons", editor.tools),
      box(
        "buttons",
        this.#undo,
        button("random", _("Random"), () => host.change(random())),
        button("open", _("Open a file"), () => picker.click()),
        picker,
      ),
    ];
  }

  refresh() {
    const { solved, canUndo } = this.#session;
    if (!solved) return;
    this.#blame(undefined);
    enable(this.#undo, canUndo);
    update(this.#text, solved.text);
    const narration = this.#editor.show(solved.solution);
    this.#screen.board.prepare(this.#editor.scene);
    this.#screen.tell(narration);
  }

  /** What was typed stays in its field, to be mended. Any other change is taken back. @param {string} reason @param {object} [source] */
  refuse(reason, source) {
    const field = source instanceof HTMLElement ? source : undefined;
    if (!field) this.refresh();
    this.#complaint.textContent = sentence(reason);
    this.#blame(field);
    enable(this.#undo, true);
    this.#screen.tell({
      heading: _("The last good input stays"),
      story: sentence(reason),
      tone: "wrong",
    });
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    if (file.size > 4 * LONGEST_INPUT) return this.refuse(tooLong(this.#host.data.task).describe());
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = caught(BadInput, () => decode(bytes));
    if (text instanceof BadInput) this.refuse(text.describe());
    else this.#host.change(text);
  }

  /** @param {HTMLElement | undefined} field */
  #blame(field) {
    this.#faulty?.removeAttribute("aria-invalid");
    this.#faulty = field;
    field?.setAttribute("aria-invalid", "true");
    this.#complaint.remove();
    field?.closest(".card")?.append(this.#complaint);
  }
}
