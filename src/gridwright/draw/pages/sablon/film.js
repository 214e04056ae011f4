// sablon's solution, step by step.

import { aside } from "../shared/dom.js";
import { clamp } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { ready } from "../shared/work.js";
import { MessageLine, misfitNotice, NeedsTable } from "./panels.js";
import { readingFrames } from "./readings.js";
import { reasonFrames } from "./reasons.js";
import { PaperScene, symbols } from "./scene.js";
import { asTyped } from "./solving.js";

/**
 * @typedef {object} Progress
 * @property {number} [turns] The paper's quarter turns so far.
 * @property {import("./panels.js").Shading} [shading] Of the table.
 * @property {number} [column] The table's column to keep in view.
 * @property {number} [read] How much of the message is read.
 * @property {boolean} [justNow] Whether the last character read is new.
 */
/** @typedef {Narration & import("./scene.js").Pose & Progress} Frame Made when it is needed. */

/** @param {import("./misfit.js").Misfit | null} misfit */
function legend(misfit) {
  if (!misfit)
    return [
      symbols.grille(),
      symbols.mark("now", _("being read")),
      symbols.mark("used", _("already read")),
      symbols.corner(),
    ];
  const ofOrbits = ["too many holes", "competition"].includes(misfit.kind);
  const tag = symbols.tag(ofOrbits ? _("the orbit's number") : _("the hole's number"));
  return [
    symbols.mark("now", _("a place for this hole")),
    symbols.mark("used", _("taken")),
    symbols.mark("wrong", _("ruled out")),
    misfit.kind === "missing" ? symbols.corner() : tag,
  ];
}

/** @param {import("./solving.js").Solution} solution @returns {Film} */
export function film(solution) {
  const { misfit, folded, holes, problem } = solution;
  const puzzle = misfit ? solution.puzzle : asTyped(solution);
  const frames = misfit ? reasonFrames(puzzle, misfit) : readingFrames(puzzle, holes);
  const scene = new PaperScene(puzzle);
  const [table, line] = [new NeedsTable(puzzle), new MessageLine()];
  if (misfit && folded)
    table.node.append(
      aside(_("Ignoring letter case did not help. Everything is shown in one case.")),
    );
  if (misfit && problem.message.length % 4)
    table.node.append(
      aside(_("Spaces were added to the message, to make its length a multiple of 4.")),
    );
  /** @param {number} step */
  const turnsAt = (step) => frames[step]().turns ?? 0;

  return {
    scene,
    readout: misfitNotice(solution) ?? line.node,
    panels: [table.node],
    legend: legend(misfit),
    last: BigInt(frames.length - 1),
    horizon: frames.length - 1,
    pause: misfit ? clamp(20000 / frames.length, 60, 4000) : clamp(25000 / frames.length, 40, 1000),
    turns: (step) => step > 0 && turnsAt(step) !== turnsAt(step - 1),
    animate(time) {
      const from = turnsAt(Math.floor(time));
      scene.quarters = time % 1 ? from + (turnsAt(Math.ceil(time)) - from) * (time % 1) : from;
    },
    show(step) {
      const frame = frames[Number(step)]();
      scene.pose = frame;
      if (!misfit) line.show(puzzle.message, frame.read ?? 0, frame.justNow);
      table.show(frame.shading ?? (() => ""), frame.column ?? 0);
      return ready(frame);
    },
  };
}
