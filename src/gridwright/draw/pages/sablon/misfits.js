// The frames that show why no grille fits, for each kind of reason. page.js says what a frame is.

const marked = (cells, kind, tag) => cells.map((cell) => ({ cell, kind, tag }));
const wholeColumn = (kindOf) => (reading, hole) => kindOf(hole);

/** The cells where a hole would show its four characters. */
function placesFor(hole) {
  const need = needs(hole).join("");
  return CELLS.filter(
    (cell) =>
      paper[cell[0]][cell[1]] === message[hole] && !isCentre(cell) && shown(cell).join("") === need,
  );
}

/** Every hole uses up an orbit, until none is left. */
function tooManyHoles() {
  const corners = CELLS.filter(([row, col]) => row < Math.floor(size / 2) && col < size / 2);
  const taken = (count) =>
    corners.slice(0, count).flatMap((cell, hole) => marked(orbit(cell), "used", hole + 1));
  const counting = corners.map((cell, hole) => () => ({
    heading: `Orbit ${hole + 1} of ${corners.length}`,
    story: `A hole on any of these four cells shows all four as the paper turns. They are an
      orbit, and no cell may show twice, so an orbit has room for one hole.`,
    marks: [...taken(hole), ...marked(orbit(cell), "now", hole + 1)],
    column: hole,
    focus: cell,
    needs: wholeColumn((other) => (other < hole ? "used" : other === hole ? "now" : "")),
  }));
  const centre = size % 2 ? "The centre is in none: a hole there would show it four times." : "";
  const verdict = () => ({
    heading: `No orbit is left for hole ${corners.length + 1}`,
    story: `The message needs ${counted(holeCount, "hole")}, but this text has
      ${counted(corners.length, "orbit")}. ${centre} The text can hide at most
      ${counted(4 * corners.length, "character")}.`,
    marks: [...taken(corners.length), ...marked(CELLS.filter(isCentre), "wrong")],
    column: corners.length,
    needs: wholeColumn((hole) => (hole < corners.length ? "used" : "wrong")),
  });
  return [...counting, verdict];
}

function started(hole, places) {
  const need = needs(hole);
  const text = size % 2 ? "Leaving out the centre, which is never a hole, the text" : "The text";
  const found = `${counted(places.length, "such cell")}: try a hole on ${places[1] ? "each" : "it"}`;
  return words`Hole ${hole + 1} must show ${quoted(need)}, so it starts on ${quoted([need[0]])}.
    ${text} has ${places.length ? found : "none"}.`;
}

function narrowed(hole, reading, tried, left) {
  const wanted = quoted([needs(hole)[reading]]);
  const only = left.length ? "does" : words`shows ${quoted([shown(tried[0])[reading]])}`;
  const some = `${left.length || "none"} ${left.length > 1 ? "do" : "does"}`;
  const found =
    tried.length > 1
      ? `Of the ${grouped(tried.length)} places left, ${some}`
      : words`The one place left ${only}`;
  return words`The paper turns, and hole ${hole + 1} must now show ${wanted}. ${found}.`;
}

/** Try one hole everywhere at once, and turn the paper until no place is left. */
function missing({ holes: [hole] }) {
  const need = needs(hole);
  const fitting = (readings) =>
    CELLS.filter(
      (cell) =>
        !isCentre(cell) &&
        shown(cell)
          .slice(0, readings)
          .every((character, at) => character === need[at]),
    );
  const last = range(4).find((reading) => !fitting(reading + 1).length);
  return range(last + 1).map((reading) => () => {
    const [tried, left] = [reading ? fitting(reading) : fitting(1), fitting(reading + 1)];
    const kindOf = (cell) => (shown(cell)[reading] === need[reading] ? "now" : "wrong");
    const found = reading ? narrowed(hole, reading, tried, left) : started(hole, left);
    return {
      heading: left.length
        ? `Where can hole ${hole + 1} be? Reading ${reading + 1}`
        : `Hole ${hole + 1} can be nowhere`,
      story: left.length
        ? found
        : words`${found} So no grille fits. Is one of these four characters mistyped?`,
      turns: reading,
      holes: last ? tried : null,
      marks: tried.map((cell) => ({ cell: orbit(cell)[reading], kind: kindOf(cell) })),
      column: hole,
      focus: left[0] ?? tried[0],
      needs: (at, other) =>
        other !== hole || at > reading ? "" : at < reading ? "used" : left.length ? "now" : "wrong",
    };
  });
}

const placedMarks = (placed) => placed.map((cell, hole) => ({ cell, kind: "used", tag: hole + 1 }));

/** One frame for each hole, put on the earliest cell that it can have. */
function placing(placed) {
  return placed.map((cell, hole) => () => ({
    heading: `Hole ${hole + 1}, as early as it can be`,
    story: words`Holes are read row by row, so each lies after the one before. Hole ${hole + 1}
      must show ${quoted(needs(hole))}, and the first cell
      ${hole ? `after hole ${hole} ` : ""}that does is at ${place(cell)}.`,
    marks: [...placedMarks(placed.slice(0, hole)), { cell, kind: "now", tag: hole + 1 }],
    column: hole,
    focus: cell,
    needs: wholeColumn((other) => (other < hole ? "used" : other === hole ? "now" : "")),
  }));
}

/** Even with every earlier hole as early as it can be, one hole's cells come too soon. */
function outOfOrder({ holes: [hole], cells, placed }) {
  const verdict = () => ({
    heading: `Hole ${hole + 1} cannot follow hole ${hole}`,
    story: words`Hole ${hole + 1} must show ${quoted(needs(hole))}. Only the
      crossed ${cells.length > 1 ? "cells do" : "cell does"}. But the hole must come after
      ${place(placed.at(-1))}, as hole ${hole} can lie no earlier. So no grille fits.`,
    marks: [...placedMarks(placed), ...marked(cells, "wrong")],
    column: hole,
    focus: cells.at(-1),
    needs: wholeColumn((other) => (other < hole ? "used" : other === hole ? "wrong" : "")),
  });
  return [...placing(placed), verdict];
}

/** Some holes can lie only in a set of orbits that is too small for them all. */
function competition({ holes, cells }) {
  const orbits = [...new Set(cells.map(orbitOf))];
  const tagged = (some, kind) =>
    some.map((cell) => ({ cell, kind, tag: orbits.indexOf(orbitOf(cell)) + 1 }));
  const rivals = new Set(holes);
  const choices = holes.map((hole) => () => {
    const places = cells.filter((cell) => String(shown(cell)) === String(needs(hole)));
    return {
      heading: `Where can hole ${hole + 1} be?`,
      story: words`It must show ${quoted(needs(hole))} and keep its place in the order of the
        holes, which rules out all but the marked cells. Cells with the same small number are in
        one orbit: holes on them would show the same four cells.`,
      marks: tagged(places, "now"),
      column: hole,
      focus: places[0],
      needs: wholeColumn((other) =>
        other === hole ? "now" : other < hole && rivals.has(other) ? "used" : "",
      ),
    };
  });
  const verdict = () => ({
    heading: `${counted(holes.length, "hole")} compete for ${counted(orbits.length, "orbit")}`,
    story: `These are all the cells open to those ${grouped(holes.length)} holes, and they lie in
      only ${counted(orbits.length, "orbit")}. Two holes would share one, and show its cells
      twice. So no grille fits.`,
    marks: tagged(cells, "wrong"),
    column: holes[0],
    focus: cells[0],
    needs: wholeColumn((hole) => (rivals.has(hole) ? "wrong" : "")),
  });
  return [...choices, verdict];
}

/** The holes can be put in order, but every way reuses an orbit. The earliest is the example. */
function exhausted() {
  const placed = [];
  let rival = -1;
  while (rival < 0) {
    const after = placed.length ? indexOf(placed.at(-1)) : -1;
    const cell = placesFor(placed.length).find((cell) => indexOf(cell) > after);
    rival = placed.findIndex((other) => orbitOf(other) === orbitOf(cell));
    placed.push(cell);
  }
  const pair = [rival, placed.length - 1];
  const verdict = () => ({
    heading: "Every choice shows some cell twice",
    story: `Holes ${pair[0] + 1} and ${pair[1] + 1} would show the same four cells as the paper
      turns. Moving holes to later cells does not help: a complete search found such a clash in
      every choice. So no grille fits.`,
    marks: placedMarks(placed).map((mark, hole) =>
      pair.includes(hole) ? { ...mark, kind: "wrong" } : mark,
    ),
    column: pair[1],
    focus: placed.at(-1),
    needs: wholeColumn((hole) => (pair.includes(hole) ? "wrong" : hole < pair[1] ? "used" : "")),
  });
  return [...placing(placed), verdict];
}

function misfitFrames(misfit) {
  const reasons = {
    "too many holes": tooManyHoles,
    missing,
    order: outOfOrder,
    competition,
    search: exhausted,
  };
  const opening = () => ({
    heading: "Why no grille fits",
    story: `Each hole is read four times, so a message of ${counted(message.length, "character")}
      needs ${counted(holeCount, "hole")}. Written in four rows, it has a column for each hole.
      Press Play to see what goes wrong.`,
  });
  return [opening, ...reasons[misfit.kind](misfit)];
}
