// Typing a message and a text.

import { counted } from "../shared/counts.js";
import { box, button, card } from "../shared/dom.js";
import { flush, labelled, lineField, sizeField, textField, update } from "../shared/fields.js";
import { _ } from "../shared/language.js";
import { fileOf, linesOf, stripEnd, tidy } from "../shared/text.js";
import { rowsOf } from "./format.js";
import { hide, sizeFor } from "./hiding.js";
import { PaperScene, symbols } from "./scene.js";
import { asTyped } from "./solving.js";

/** The line of the input that holds the text's first row. */
const FIRST_ROW = 3;

/** @param {import("./solving.js").Solution} first @param {Host} host @returns {Editor<import("./solving.js").Solution>} */
export function editor(first, host) {
  const [message, text] = [lineField("message-field"), textField("text")];
  let { size } = first.problem;

  for (const field of [message, text])
    field.oninput = () => {
      for (const both of [message, text]) flush(both);
      const rows = linesOf(stripEnd(text.value, "\n"));
      if (!rows.length) return host.refuse(_("the text needs at least one row"), text);
      host.change(
        fileOf([message.value, rows.length, ...rows]),
        field,
        field === text ? FIRST_ROW : 1,
      );
    };

  /** In a text of this size, or of the smallest that has room. @param {number} least @param {HTMLElement} [source] */
  function hideMessage(least, source) {
    flush(message);
    const characters = [...tidy(message.value).trimEnd()];
    if (characters.length > host.data.limits.size ** 2) message.dispatchEvent(new Event("input"));
    else host.change(hide(characters, Math.max(least, sizeFor(characters))), source);
  }
  const sizes = sizeField("N", host, (wanted) => hideMessage(wanted, sizes));

  return {
    scene: new PaperScene(first.puzzle),
    tools: [labelled(_("Message"), message)],
    panels: [
      card(
        _("The text"),
        box(
          "buttons",
          labelled("N", sizes),
          button("hide", _("Hide the message in a new text"), () => hideMessage(size)),
        ),
        labelled(_("Or type N rows of N characters"), text),
      ),
    ],
    legend: [symbols.grille()],
    show(solution) {
      const { problem, holes, misfit } = solution;
      size = problem.size;
      update(message, problem.message.join(""));
      update(text, rowsOf(problem.paper, size).join("\n"));
      update(sizes, String(size));
      const pose = misfit ? {} : { holes, columns: [...holes.keys()] };
      this.scene = Object.assign(new PaperScene(asTyped(solution)), { pose });
      if (misfit)
        return {
          heading: _("No grille fits"),
          story: _("The reason is below. There you can also hide the message in a new text."),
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
