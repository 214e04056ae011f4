// What is thrown on purpose. Each has its reason as a `Phrase`.

import { _ } from "./language.js";

/** An input that the page does not take. Lines and columns count from 1. */
export class BadInput extends Error {
  /** @param {Phrase} reason @param {number} [line] @param {number} [column] */
  constructor(reason, line, column) {
    super();
    this.reason = reason;
    this.line = line;
    this.column = column;
  }

  /** The place and the reason, with lines counted from `firstLine` if the fault lies there. */
  describe(firstLine = 1) {
    if (this.line === undefined || this.line < firstLine) return this.reason();
    const values = { line: this.line - firstLine + 1, reason: this.reason() };
    if (this.column === undefined) return _("line {line}: {reason}", values);
    return _("line {line}, column {column}: {reason}", { ...values, column: this.column });
  }
}

/** Why an output is wrong, and at which cell. */
export class Fault extends Error {
  /** @param {Phrase} reason @param {Cell} [cell] */
  constructor(reason, cell) {
    super();
    this.reason = reason;
    this.cell = cell;
  }
}

/**
 * The result of a call, or the error that it throws if that is of the kind named.
 * @type {<Result, Kind>(kind: new (...values: never[]) => Kind, call: () => Result) => Result | Kind}
 */
export const caught = (kind, call) => {
  try {
    return call();
  } catch (error) {
    if (error instanceof kind) return error;
    throw error;
  }
};
