// Changing the input: a task's own editor, and what all tasks have.

import { box, button, card, element, fill, prose } from "./dom.js";
import { BadInput, caught } from "./errors.js";
import { inUse, labelled, textField, update } from "./fields.js";
import { _, sentence } from "./language.js";
import { LONGEST_INPUT, tooLong } from "./solving.js";
import { decode } from "./text.js";
import { undoButtons } from "./undo.js";

/** @template Problem, Solution @implements {Mode} */
export class Editing {
  #text = textField("input");
  /** Under the field being typed in, since on a phone the narration is then out of view. */
  #remark = element("p", { id: "complaint", className: "near" });
  #undo = undoButtons(this);
  #task;
  #editor;
  #session;
  #screen;

  /**
   * @param {Pick<Subject<Problem, Solution, AnyAttempt>, "task" | "random">} subject
   * @param {Editor<Problem, Solution>} editor
   * @param {import("./session.js").Session<Problem, Solution>} session
   * @param {import("./screen.js").Screen} screen @param {Host} host
   */
  constructor(subject, editor, session, screen, host) {
    this.#task = { ...subject.task, name: host.data.task };
    this.#editor = editor;
    this.#session = session;
    this.#screen = screen;
    this.#text.oninput = () => session.change(this.#text.value, { field: this.#text });
    const picker = element("input", { id: "file", type: "file", hidden: true });
    picker.onchange = async () => {
      await this.open(picker.files?.[0]);
      picker.value = "";
    };
    const random = () => {
      if (session.input) session.change(subject.random(session.input.problem));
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
        this.#undo.nodes,
        button("random", _("Random"), random),
        button("open", _("Open a file"), () => picker.click()),
        picker,
      ),
    ];
  }

  undo() {
    this.#session.undo();
  }

  redo() {
    this.#session.redo();
  }

  refresh() {
    const { input, solved, busy, draft, typedIn } = this.#session;
    if (!input || !solved) return;
    this.#undo.show(this.#session);
    const fields = new Map(this.#editor.take(input.problem)).set(this.#text, input.text);
    for (const [field, value] of fields) {
      if (field !== typedIn || !inUse(field)) update(field, draft?.values[field.id] ?? value);
      field.ariaInvalid = field.id === draft?.field && !draft.unfinished ? "true" : null;
    }
    const result = busy
      ? { heading: _("Working…"), story: "" }
      : this.#editor.show(solved.solution);
    const narration = draft ? aboutDraft(draft) : result;
    this.#screen.picture(this.#editor);
    this.#screen.tell(narration);
    const atFault = [...fields.keys()].find((field) => field.id === draft?.field);
    if (draft) return this.#remarkOn(atFault, draft.reason, narration.tone);
    const answer = busy || !typedIn?.closest(".card") ? "" : this.#task.answer(solved.solution);
    this.#remarkOn(typedIn, typeof answer === "string" ? null : answer, "wrong");
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    const bytes = file.size > 4 * LONGEST_INPUT ? null : new Uint8Array(await file.arrayBuffer());
    const text = bytes ? caught(BadInput, () => decode(bytes)) : tooLong(this.#task.name);
    if (text instanceof BadInput) this.#session.refuse({ reason: () => text.describe() });
    else this.#session.change(text);
  }

  /** @param {Field | undefined} field @param {Phrase | null} remark @param {Narration["tone"]} tone */
  #remarkOn(field, remark, tone) {
    const holder = field?.closest(".card");
    this.#remark.remove();
    if (!field || !holder || !remark) return;
    fill(this.#remark, prose(sentence(remark())));
    this.#remark.dataset.tone = tone ?? "";
    holder.append(this.#remark);
    if (inUse(field)) this.#remark.scrollIntoView({ block: "nearest" });
  }
}

/** @param {import("./session.js").Draft} draft @returns {Narration} */
const aboutDraft = ({ reason, unfinished }) => ({
  heading: unfinished ? _("Keep typing") : _("The last good input stays"),
  story: prose(sentence(reason())),
  tone: unfinished ? undefined : "wrong",
});
