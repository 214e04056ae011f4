// Undo and Redo, for an input and for a pupil's try alike.

import { enable, iconButton } from "./dom.js";
import { _ } from "./language.js";

const MOST_UNDONE = 200;
const UNDO = "M9 4v4h5a6 6 0 0 1 0 12H7v-2h7a4 4 0 0 0 0-8H9v4L3 9z";
const REDO = "M15 4v4h-5a6 6 0 0 0 0 12h7v-2h-7a4 4 0 0 1 0-8h5v4l6-5z";

/** A value with those before it and, after Undo, those after it. @template Value */
export class UndoStack {
  /** @type {Value[]} */
  #past = [];
  /** @type {Value[]} */
  #future = [];
  /** @type {unknown} */
  #gesture;

  /** @param {Value} present */
  constructor(present) {
    this.present = present;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Values in a row from one gesture, such as a stroke, are undone together. @param {Value} value @param {unknown} [gesture] */
  push(value, gesture) {
    if (!gesture || gesture !== this.#gesture)
      this.#past = [...this.#past.slice(1 - MOST_UNDONE), this.present];
    [this.present, this.#future, this.#gesture] = [value, [], gesture];
  }

  endGesture() {
    this.#gesture = undefined;
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /** @param {Value[]} from @param {Value[]} to */
  #move(from, to) {
    this.endGesture();
    for (const value of from.splice(-1)) {
      to.push(this.present);
      this.present = value;
    }
  }
}

/** @param {{ undo(): void, redo(): void }} actions */
export function undoButtons(actions) {
  const undo = iconButton("undo", _("Undo"), UNDO, () => actions.undo());
  const redo = iconButton("redo", _("Redo"), REDO, () => actions.redo());
  return {
    nodes: [undo, redo],
    /** @param {{ canUndo: boolean, canRedo: boolean }} stack */
    show({ canUndo, canRedo }) {
      enable(undo, canUndo);
      enable(redo, canRedo);
    },
  };
}
