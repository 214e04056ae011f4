// cifru's solution: each ring's four sides are added up, one a step, and then the ring turns.

import { rich } from "../shared/dom.js";
import { clamp } from "../shared/grid.js";
import { _, ngettext } from "../shared/language.js";
import { ready } from "../shared/work.js";
import { largest, sideName } from "./lock.js";
import { LockScene, symbols } from "./scene.js";
import { STEPS_PER_RING, SumsTable } from "./table.js";
import { addition, signed } from "./words.js";

/** @typedef {import("./lock.js").Lock} Lock */

const TURNING = STEPS_PER_RING - 1;
/** The shortest way, in clockwise quarter turns, for each side to the top. */
const QUARTERS = [0, -1, 2, 1];

/** @param {Lock} lock @returns {Narration} */
function opening({ tracks, centre }) {
  if (!tracks.length)
    return {
      heading: _("No ring to turn"),
      story: _("This lock is only a centre, which is not counted. The total is 0."),
    };
  const sentences = [
    _("Which turns give the top sides the largest total? Try it yourself, or press Play."),
    centre < 0 ? "" : _("The centre stays, and is not counted."),
  ];
  return {
    heading: ngettext("A lock of {n} ring", "A lock of {n} rings", tracks.length),
    story: sentences.join(" "),
  };
}

/** @param {bigint[]} sums @param {number} side */
function comparison(sums, side) {
  if (!side) return _("A corner counts in both of its sides.");
  const lead = largest(sums.slice(0, side));
  const values = { side: sideName(sums.indexOf(lead)), sum: signed(lead) };
  if (sums[side] === lead) return _("That ties with the {side} side's {sum}.", values);
  return sums[side] > lead
    ? _("That beats the {side} side's {sum}.", values)
    : _("That is less than the {side} side's {sum}.", values);
}

/** @param {Lock} lock @param {number} ring @param {number} side @returns {Narration} */
const adding = (lock, ring, side) => ({
  heading: _("Ring {ring} of {count}: the {side} side", {
    ring: ring + 1,
    count: lock.tracks.length,
    side: sideName(side),
  }),
  story: [addition(lock.side(ring, side)), ". ", comparison(lock.sums[ring], side)],
  // The middle one of the numbers that the story names.
  focus: lock.tracks[ring].at(side * lock.span(ring) + Math.min(lock.span(ring) >> 1, 2)),
  closeUp: true,
});

/** @param {Lock} lock @param {number} ring @returns {Narration} */
function turning(lock, ring) {
  const [sums, best] = [lock.sums[ring], lock.best[ring]];
  const turn = [
    _("It is on top already, so the ring stays as it is."),
    _("A quarter turn counter-clockwise brings it to the top."),
    _("A half turn brings it to the top."),
    _("A quarter turn clockwise brings it to the top."),
  ][best];
  const tie =
    sums.lastIndexOf(sums[best]) > best ? ` ${_("A side that ties with it would do too.")}` : "";
  const sum = addition([lock.total(lock.best.slice(0, ring)), sums[best]]);
  return {
    heading: _("Ring {ring}: the {side} side is best", { ring: ring + 1, side: sideName(best) }),
    story: [turn, tie, " ", rich(_("The total is now {sum}."), { sum })],
    focus: lock.tracks[ring][0],
    closeUp: true,
  };
}

/** @param {Lock} lock @returns {Narration} */
function closing({ sums, best }) {
  const sum = addition(best.map((side, ring) => sums[ring][side]));
  return {
    heading: _("The lock is open"),
    story: rich(_("Every ring has its best side on top. The total is {sum}."), { sum }),
  };
}

/** @param {Lock} lock @returns {Film} */
export function film(lock) {
  const rings = lock.tracks.length;
  const last = rings ? STEPS_PER_RING * rings + 1 : 0;
  let [now, time] = [0, 0];
  /** @param {number} ring */
  const turnStep = (ring) => STEPS_PER_RING * (ring + 1);
  const table = new SumsTable();
  const scene = new LockScene(lock, {
    quarters: (ring) => (now >= turnStep(ring) ? QUARTERS[lock.best[ring]] : 0),
    midway: (ring) => clamp(time - turnStep(ring) + 1, 0, 1) * QUARTERS[lock.best[ring]],
    counted: (ring) => (now >= turnStep(ring) ? lock.best[ring] : undefined),
  });

  /** @returns {Narration} */
  function tell() {
    const [ring, stage] = [Math.floor((now - 1) / STEPS_PER_RING), (now - 1) % STEPS_PER_RING];
    const atWork = now > 0 && now < last;
    scene.pose.ring = atWork ? ring : undefined;
    scene.pose.adding = atWork && stage < TURNING ? stage : undefined;
    if (!atWork) return now ? closing(lock) : opening(lock);
    return stage < TURNING ? adding(lock, ring, stage) : turning(lock, ring);
  }

  return {
    scene,
    panels: [table.node],
    legend: [symbols.adding(), symbols.counted(_("a best side"))],
    last: BigInt(last),
    horizon: last,
    pause: clamp(10000 / rings, 120, 1800),
    turns: (step) => step % STEPS_PER_RING === 0 && Boolean(lock.best[step / STEPS_PER_RING - 1]),
    animate(between) {
      time = between;
    },
    show(step) {
      now = Number(step);
      table.show(lock, now);
      return ready(tell());
    },
  };
}
