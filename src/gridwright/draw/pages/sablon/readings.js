// The frames in which a grille reads the message. film.js says what a frame is.

import { counted } from "../shared/counts.js";
import { rich } from "../shared/dom.js";
import { captionPlace, place, range } from "../shared/grid.js";
import { _ } from "../shared/language.js";
import { readingOrder } from "./puzzle.js";
import { quoted } from "./scene.js";

/** @typedef {import("./film.js").Frame} Frame */

/** @param {import("./puzzle.js").Puzzle} puzzle */
export const holesNeeded = ({ message, holeCount }) =>
  _("Each hole is read four times, so a message of {characters} needs {holes}.", {
    characters: counted.characters(message.length),
    holes: counted.holes(holeCount),
  });

/** @param {import("./puzzle.js").Puzzle} puzzle @param {Cell[]} holes @returns {(() => Frame)[]} */
export function readingFrames(puzzle, holes) {
  const { size, message, holeCount } = puzzle;
  const order = readingOrder(holes, size);

  /** What all frames have, once `read` characters are read, the last of them just now or not. @param {number} read */
  const after = (read, justNow = false) => {
    /** @param {number} position */
    const kindAt = (position) => (justNow && position === read - 1 ? "now" : "used");
    /** @type {import("./panels.js").Shading} */
    const shading = (reading, hole) => {
      const position = reading * holeCount + hole;
      return position < read ? kindAt(position) : "";
    };
    /** @type {import("./scene.js").Mark[]} */
    const marks = order.slice(0, read).map((cell, position) => ({ cell, kind: kindAt(position) }));
    return { holes, columns: range(holeCount), read, justNow, marks, shading };
  };

  const question = () => ({
    heading: _("Which grille reads the message?"),
    story: `${holesNeeded(puzzle)} ${_("Try to find them yourself, or press Play to see them.")}`,
  });

  const laying = () => ({
    ...after(0),
    heading: _("The grille lies on the paper"),
    story: _(
      "Its holes are read row by row, from left to right. Written in four rows, the message has a column for each hole.",
    ),
  });

  /** @type {(reading: number) => () => Frame} */
  const turning = (reading) => () => ({
    ...after(reading * holeCount),
    turns: reading,
    heading: _("The paper turns to {angle}°", { angle: 90 * reading }),
    story: _(
      "The paper turns a quarter counter-clockwise and the grille stays put, so every hole has a new cell under it.",
    ),
  });

  /** @type {(reading: number, hole: number) => () => Frame} */
  const looking = (reading, hole) => () => {
    const position = reading * holeCount + hole;
    const shows = rich(
      _("{place}: the hole shows {character}, character {position} of the message."),
      {
        place: captionPlace(holes[hole], size),
        character: quoted([puzzle.paper[order[position]]]),
        position: position + 1,
      },
    );
    const origin = _("Before the paper turned, that cell was at {place}.", {
      place: place(order[position], size),
    });
    return {
      ...after(position + 1, true),
      turns: reading,
      column: hole,
      focus: holes[hole],
      closeUp: true,
      heading: _("Reading {reading} of 4, hole {hole} of {count}", {
        reading: reading + 1,
        hole: hole + 1,
        count: holeCount,
      }),
      story: reading ? [shows, " ", origin] : shows,
    };
  };

  const closing = () => ({
    ...after(message.length),
    turns: 4,
    column: holeCount - 1,
    heading: _("The grille fits"),
    story: _(
      "A last turn brings the paper back. The four readings spelled the message and no cell showed twice, so this grille is a right answer.",
    ),
  });

  const blank = () => ({
    holes,
    heading: _("An empty message needs no holes"),
    story: _("There is nothing to read, so the answer is a grille that covers every cell."),
  });

  if (!holeCount) return [blank];
  const readings = range(4).flatMap((reading) => [
    reading ? turning(reading) : laying,
    ...range(holeCount).map((hole) => looking(reading, hole)),
  ]);
  return [question, ...readings, closing];
}
