// The input: the latest one read, its solution, what was typed since, and their history.
//
// An input is read at once and solved in slices. So the editors always build on the latest change,
// even while it is being solved.

import { BadInput } from "./errors.js";
import { UndoStack } from "./undo.js";
import { Runner } from "./work.js";

/** Typing in one field is undone together, up to a pause this long. */
const PAUSE_MS = 1500;

/**
 * @typedef {object} Draft What was typed and makes no input. It stays in its fields.
 * @property {Record<string, string>} values By the fields' ids.
 * @property {Phrase} reason
 * @property {string} [field] The id of the one at fault.
 * @property {boolean} [unfinished] Whether it is only the start of something right.
 */
/**
 * @typedef {object} Source Where a change comes from.
 * @property {object} [stroke] The same for all changes of one stroke on the board.
 * @property {Field} [field] The field being typed in.
 * @property {Part[]} [parts] The fields whose lines make up the input, in its order.
 * @property {(refusal: BadInput) => void} [refused] Handles a refusal, which then leaves no draft.
 */
/** @typedef {{ text: string, firstLine: number, draft: Draft | null }} Edit */

/** @template Problem, Solution */
export class Session {
  /** @type {Read<Problem> | null} The latest input that could be read. */
  input = null;
  /** @type {Solved<Solution> | null} The latest that is solved. It may lag behind `input`. */
  solved = null;
  /** @type {Draft | null} */
  draft = null;
  /** @type {Field | undefined} The field from which the latest change came. */
  typedIn;
  /** @type {UndoStack<Edit>} */
  #edits = new UndoStack({ text: "", firstLine: 1, draft: /** @type {Draft | null} */ (null) });
  #changedAt = 0;
  #runner = new Runner();
  #solver;
  #listener;

  /**
   * @param {{ read(text: string, firstLine: number): Read<Problem> | BadInput,
   *   solve(input: Read<Problem>): Work<Solved<Solution> | BadInput> }} solver
   * @param {{ solved(changed: boolean): void, working(): void, refused(): void }} listener
   */
  constructor(solver, listener) {
    this.#solver = solver;
    this.#listener = listener;
  }

  get busy() {
    return !this.solved || this.solved.text !== this.input?.text;
  }

  get canUndo() {
    return this.#edits.canUndo || this.draft !== null;
  }

  get canRedo() {
    return this.#edits.canRedo && this.draft === this.#edits.present.draft;
  }

  /** @param {string} text @param {Source} source */
  change(text, source = {}) {
    const { stroke, field, parts = [] } = source;
    const firstLine = parts.at(-1)?.firstLine ?? 1;
    const input = this.#solver.read(text, firstLine);
    if (input instanceof BadInput) return this.#refuseInput(input, source);
    const taken = [field?.id, ...parts.map((part) => part.field.id)];
    if (Object.keys(this.draft?.values ?? {}).some((id) => !taken.includes(id))) this.#saveDraft();
    if (field && performance.now() - this.#changedAt > PAUSE_MS) this.#edits.endGesture();
    const edit = { text, firstLine, draft: null };
    if (!this.solved) this.#edits = new UndoStack(/** @type {Edit} */ (edit));
    else if (text !== this.input?.text || this.#edits.present.draft)
      this.#edits.push(edit, stroke ?? field);
    [this.draft, this.typedIn, this.#changedAt] = [null, field, performance.now()];
    this.#solve(input, source);
  }

  /** Keep what `field` holds, and say why it makes no input. @param {Omit<Draft, "values">} draft @param {Field} [field] */
  refuse(draft, field) {
    const values = { ...this.draft?.values, ...(field && { [field.id]: field.value }) };
    [this.draft, this.typedIn] = [{ ...draft, values }, field];
    this.#listener.refused();
  }

  /** A field now stands for something else, so its text is dropped and its typing is over. @param {Field} field */
  release(field) {
    this.#edits.endGesture();
    this.typedIn = undefined;
    if (!this.draft) return;
    const { [field.id]: _dropped, ...values } = this.draft.values;
    this.draft = this.draft.field === field.id ? null : { ...this.draft, values };
  }

  undo() {
    const complaintOnly = this.draft && !Object.keys(this.draft.values).length;
    if (!complaintOnly) {
      this.#saveDraft();
      this.#edits.undo();
    }
    this.#restore();
  }

  redo() {
    if (!this.canRedo) return;
    this.#edits.redo();
    this.#restore();
  }

  /** Put a draft that is about to be replaced where Undo and Redo find it. */
  #saveDraft() {
    const { present } = this.#edits;
    if (this.draft && this.draft !== present.draft)
      this.#edits.push({ ...present, draft: this.draft });
  }

  #restore() {
    const { text, firstLine, draft } = this.#edits.present;
    const input = this.#solver.read(text, firstLine);
    [this.draft, this.typedIn] = [draft, undefined];
    if (!(input instanceof BadInput)) this.#solve(input, {});
  }

  /** @param {Read<Problem>} input @param {Source} source */
  #solve(input, source) {
    this.input = input;
    this.#runner.stop();
    if (!this.busy) return this.#listener.solved(false);
    let finished = false;
    this.#runner.run(this.#solver.solve(input), (outcome) => {
      finished = true;
      if (outcome instanceof BadInput) return this.#giveUp(outcome, source);
      this.solved = outcome;
      this.#listener.solved(true);
    });
    if (!finished) this.#listener.working();
  }

  /** Go back to the input before one that is too hard, with the fields as they were typed. @param {BadInput} refusal @param {Source} source */
  #giveUp(refusal, source) {
    if (!this.solved) return source.refused?.(refusal);
    this.#edits.undo();
    const { text, firstLine } = this.#edits.present;
    const input = this.#solver.read(text, firstLine);
    // The refusal comes first, to take the field's text before the earlier input replaces it.
    if (!source.refused) this.#refuseInput(refusal, source);
    if (!(input instanceof BadInput)) this.#solve(input, {});
    source.refused?.(refusal);
  }

  /** Blame the field that holds the faulty line, and count from its first. @param {BadInput} refusal @param {Source} source */
  #refuseInput(refusal, { field, parts = [], refused }) {
    if (refused) return refused(refusal);
    const part = parts.findLast(({ firstLine }) => firstLine <= (refusal.line ?? 0));
    const reason = () => refusal.describe(part?.firstLine);
    this.refuse({ reason, field: (part?.field ?? field)?.id }, field);
  }
}
