// The frames in which a grille reads the message. page.js says what a frame is.

function readingFrames(holes) {
  const cellRead = (position) =>
    orbit(holes[position % holeCount])[Math.floor(position / holeCount)];

  /** What all frames have, once `read` characters are read, the last of them just now or not. */
  const after = (read, justNow) => {
    const kindAt = (position) =>
      justNow && position === read - 1 ? "now" : position < read ? "used" : "";
    return {
      holes,
      numbered: true,
      read,
      justNow,
      marks: range(read).map((position) => ({ cell: cellRead(position), kind: kindAt(position) })),
      needs: (reading, hole) => kindAt(reading * holeCount + hole),
    };
  };

  const opening = () => ({
    ...after(0),
    heading: "The grille lies on the paper",
    story: `Each hole is read four times, so a message of ${counted(message.length, "character")}
      needs ${counted(holeCount, "hole")}. Written in four rows, it has a column for each hole.
      Press Play to check this grille.`,
  });

  const turning = (reading) => () => ({
    ...after(reading * holeCount),
    turns: reading,
    heading: `The paper turns to ${90 * reading}°`,
    story: `Reading ${reading} is done. The paper turns a quarter counter-clockwise and the grille
      stays put, so every hole has a new cell under it.`,
  });

  const looking = (reading, hole) => () => {
    const position = reading * holeCount + hole;
    const [row, col] = cellRead(position);
    const origin = reading
      ? ` Before the paper turned, that cell was at ${place([row, col])}.`
      : "";
    return {
      ...after(position + 1, true),
      turns: reading,
      column: hole,
      focus: holes[hole],
      heading: `Reading ${reading + 1} of 4, hole ${hole + 1} of ${holeCount}`,
      story: words`The hole at ${place(holes[hole])} shows ${quoted([paper[row][col]])}, character
        ${grouped(position + 1)} of the message.${origin}`,
    };
  };

  const closing = () => ({
    ...after(message.length),
    turns: 4,
    column: holeCount - 1,
    heading: "The grille fits",
    story: `A last turn brings the paper back. The four readings spelled the message from
      ${grouped(message.length)} different cells, now ringed, so this grille is a right answer.`,
  });

  const blank = () => ({
    holes,
    heading: "An empty message needs no holes",
    story: "There is nothing to read, so the answer is a grille that covers every cell.",
  });

  if (!holeCount) return [blank];
  const readings = range(4).flatMap((reading) => [
    reading ? turning(reading) : opening,
    ...range(holeCount).map((hole) => looking(reading, hole)),
  ]);
  return [...readings, closing];
}
