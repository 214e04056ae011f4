// Turning the rings, and watching the total.

import { CLOCKWISE, COUNTER_CLOCKWISE, element, iconButton, rich } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { TURN_MS, Tween } from "../shared/motion.js";
import { topAfter } from "./attempt.js";
import { Lock } from "./lock.js";
import { readOutput } from "./rules.js";
import { LockScene, symbols } from "./scene.js";
import { addition, signed } from "./words.js";

/** A top side is green only once it is found right, and red if it is blamed. @param {Lock} lock @param {number} ring @param {Verdict | null} verdict */
function toneOf(lock, ring, verdict) {
  if (verdict?.right) return "good";
  return verdict?.cell !== undefined && lock.ringOf(verdict.cell) === ring ? "bad" : "unchecked";
}

const legend = () => [symbols.unchecked(_("a top side, which counts"))];

/** @param {import("./attempt.js").Turning} attempt @param {Host} host @returns {Exercise} */
export function exercise(attempt, host) {
  const [{ board }, { lock }] = [host, attempt];
  const tweens = attempt.marks.quarters.map((quarters) => new Tween(quarters, () => board.paint()));
  /** @type {import("./scene.js").Pose} */
  const pose = {
    quarters: (ring) => attempt.marks.quarters[ring],
    midway: (ring) => tweens[ring].value,
    counted: (ring) => topAfter(attempt.marks.quarters[ring]),
    tone: (ring) => toneOf(lock, ring, attempt.verdict),
  };
  const scene = new LockScene(lock, pose, _("Tap a ring to turn it clockwise."));
  scene.press = () => turn(1);

  /** The selected cell's ring or, without one, the outermost. @param {number} quarters */
  function turn(quarters) {
    const ring = lock.ringOf(board.selected ?? 0);
    if (ring < tweens.length) attempt.turn(ring, quarters);
    host.refresh();
  }

  return {
    scene,
    panels: [],
    legend: legend(),
    tools: [
      iconButton("turn-back", _("Turn the ring counter-clockwise"), COUNTER_CLOCKWISE, () =>
        turn(-1),
      ),
      iconButton("turn", _("Turn the ring clockwise"), CLOCKWISE, () => turn(1)),
    ],
    tell() {
      const { quarters, ring } = attempt.marks;
      const tops = quarters.map(topAfter);
      for (const [index, tween] of tweens.entries())
        if (tween.target !== quarters[index])
          tween.moveTo(quarters[index], index === ring ? TURN_MS / 2 : 0);
      pose.ring = ring;
      const heading = _("Your total: {total}", { total: signed(lock.total(tops)) });
      if (ring === undefined)
        return {
          heading,
          story: _(
            "Turn each ring until its top side, both corners included, has the largest sum that it can. Then press Check.",
          ),
        };
      const sum = addition(lock.side(ring, tops[ring]));
      return {
        heading,
        story: rich(_("The top side of ring {ring} is now {sum}."), { ring: ring + 1, sum }),
      };
    },
  };
}

/** @param {Lock} given @param {string} text @param {Verdict} verdict @returns {View} */
export function output(given, text, verdict) {
  const [total, numbers] = readOutput(given, text);
  const lock = new Lock(given.size, numbers);
  /** @type {import("./scene.js").Pose} */
  const pose = { quarters: () => 0, counted: () => 0, tone: (ring) => toneOf(lock, ring, verdict) };
  return {
    scene: new LockScene(lock, pose, _("This is the program's lock.")),
    readout: element("p", {}, _("The program's total: {total}", { total: signed(total) })),
    panels: [],
    legend: legend(),
  };
}
