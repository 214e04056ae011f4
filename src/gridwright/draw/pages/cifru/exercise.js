// Turning the rings, and watching the total.

import { CLOCKWISE, COUNTER_CLOCKWISE, iconButton, rich } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { TURN_MS, Tween } from "../shared/motion.js";
import { LockScene, symbols } from "./scene.js";
import { addition, signed } from "./words.js";

/** @param {import("./attempt.js").Turning} attempt @param {Host} host @returns {Exercise} */
export function exercise(attempt, host) {
  const { board } = host;
  const tweens = attempt.quarters.map((quarters) => new Tween(quarters, () => board.paint()));
  /** @type {import("./scene.js").Pose} */
  const pose = {
    quarters: (ring) => attempt.quarters[ring],
    midway: (ring) => tweens[ring].value,
    counted: (ring) => -attempt.quarters[ring] & 3,
  };

  /** The selected cell's ring or, without one, the outermost. @param {number} quarters */
  function turn(quarters) {
    const ring = attempt.lock.ringOf(board.selected ?? 0);
    if (ring >= tweens.length) return host.refresh();
    pose.ring = ring;
    attempt.turn(ring, quarters);
    tweens[ring].moveTo(attempt.quarters[ring], TURN_MS / 2);
    host.refresh();
  }

  const newScene = () =>
    Object.assign(new LockScene(attempt.lock, pose, _("Tap a ring to turn it clockwise.")), {
      press: () => turn(1),
    });
  let scene = newScene();

  return {
    scene,
    panels: [],
    legend: [symbols.counted(_("a top side, which counts"))],
    tools: [
      iconButton("turn-back", _("Turn the ring counter-clockwise"), COUNTER_CLOCKWISE, () =>
        turn(-1),
      ),
      iconButton("turn", _("Turn the ring clockwise"), CLOCKWISE, () => turn(1)),
    ],
    tell() {
      const { lock, tops, quarters } = attempt;
      if (scene.lock !== lock) {
        scene = newScene();
        board.prepare(scene);
      }
      for (const [ring, tween] of tweens.entries())
        if (tween.target !== quarters[ring]) tween.jumpTo(quarters[ring]);
      const { ring } = pose;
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
