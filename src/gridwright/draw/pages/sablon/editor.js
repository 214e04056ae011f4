// Typing a message and a text.

import { counted } from "../shared/counts.js";
import { box, button, card } from "../shared/dom.js";
import { flush, labelled, lineField, sizeField, textField } from "../shared/fields.js";
import { range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { typedInteger } from "../shared/numbers.js";
import { fileOf, lengthOf, linesOf, stripEnd, tidy } from "../shared/text.js";
import { padded, rowsOf, writeInput } from "./format.js";
import { hide, sizeFor } from "./hiding.js";
import { PaperScene, symbols } from "./scene.js";
import { asTyped } from "./solving.js";

/** @typedef {import("./solving.js").Solution} Solution */

/** @param {Solution} first @param {Host} host @returns {Editor<import("./format.js").Problem, Solution>} */
export function editor(first, host) {
  let { problem } = first;
  /** On the way to 20, a typed size is 2, and that must not lose characters. */
  let uncropped = problem;
  const [message, text] = [lineField("message-field"), textField("text")];
  const sizes = sizeField("N", host, resize);
  const parts = [message, sizes, text].map((field, index) => ({ field, firstLine: index + 1 }));

  function typedMessage() {
    flush(message);
    return [...tidy(message.value).trimEnd()];
  }

  function typedRows() {
    flush(text);
    return linesOf(stripEnd(text.value, "\n"));
  }

  /** What the N field says, if a page can take that. */
  function typedSize() {
    const size = Number(typedInteger(sizes.value));
    return size >= 1 && size <= host.data.limits.size ? size : problem.size;
  }

  /** Make an input of the three fields. @param {Field} field The one being typed in. */
  function submit(field) {
    const rows = typedRows();
    const widths = rows.map((row) => lengthOf(stripEnd(row, " \t")));
    // A whole square sets N, but one character is only the start of a row.
    const square = field === text && rows.length > 1 && widths.every((one) => one === rows.length);
    const size = square ? rows.length : typedSize();
    if (rows.length < size && widths.every((width) => width <= size)) {
      const values = { found: rows.length, size };
      return host.refuse(() => _("rows typed: {found} of {size}", values), field, true);
    }
    const lines = range(Math.max(size, rows.length)).map((row) => rows[row] ?? "");
    host.change(fileOf([typedMessage().join(""), size, ...lines]), { field, parts });
  }

  /** A text being typed gets the new N. Otherwise the message is hidden anew, if it has room. @param {number} size */
  function resize(size) {
    const [characters, source] = [typedMessage(), { field: sizes, parts }];
    const taken = rowsOf(problem.paper, problem.size);
    if (typedRows().join("\n") !== taken.join("\n")) return submit(sizes);
    if (sizeFor(characters) <= size) return host.change(hide(characters, size), source);
    const rows = rowsOf(uncropped.paper, uncropped.size);
    const paper = range(size).flatMap((row) => padded([...(rows[row] ?? "")], size));
    host.change(writeInput(characters, paper, size), source);
  }

  /** In a text of size N, or of the smallest that has room. */
  function hideMessage() {
    const characters = typedMessage();
    if (characters.length > host.data.limits.size ** 2) submit(message);
    else host.change(hide(characters, Math.max(typedSize(), sizeFor(characters))));
  }

  for (const field of [message, text]) field.oninput = () => submit(field);
  sizes.onfocus = () => {
    uncropped = problem;
  };

  return {
    scene: new PaperScene(first.puzzle),
    tools: [labelled(_("Message"), message)],
    panels: [
      card(
        _("The text"),
        box(
          "buttons",
          labelled("N", sizes),
          button("hide", _("Hide the message in a new text"), hideMessage),
        ),
        labelled(_("Or type N rows of N characters"), text),
      ),
    ],
    legend: [symbols.grille()],
    take(latest) {
      problem = latest;
      return [
        [message, problem.message.join("")],
        [sizes, String(problem.size)],
        [text, rowsOf(problem.paper, problem.size).join("\n")],
      ];
    },
    show(solution) {
      const { holes, misfit } = solution;
      const pose = misfit ? {} : { holes, columns: [...holes.keys()] };
      this.scene = Object.assign(new PaperScene(asTyped(solution)), { pose });
      if (misfit)
        return {
          heading: _("No grille fits"),
          story: _("The reason is below. There you can also hide the message in a new text."),
          tone: "wrong",
        };
      return {
        heading: _("The grille fits"),
        story: _(
          "It reads the message through {holes}. Change the message or the text, and it follows.",
          { holes: counted.holes(holes.length) },
        ),
      };
    },
  };
}
