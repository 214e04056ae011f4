// cifru: each ring's four sides are added up, one a frame, and then the ring turns.

const { size, sides, numbers, rings } = data;
const FRAMES_PER_RING = 5;
const TURNING = 4;
const LAST_FRAME = rings.length ? FRAMES_PER_RING * rings.length + 1 : 0;
const LONGEST_LABEL = 7;
const MOST_TERMS = 12;
const SMALLEST_FONT = 6;
const WALKS = ["Along the top", "Down the right", "Back along the bottom", "Up the left"];

/** By clockwise quarter turns: how far the ring is seen to go, and what that is called. */
const TURNS = [
  { quarters: 0, brief: "none", phrase: "is on top already, so the ring stays as it is" },
  { quarters: 1, brief: "↻ 90°", phrase: "comes to the top with a quarter turn clockwise" },
  { quarters: 2, brief: "↻ 180°", phrase: "comes to the top with a half turn" },
  {
    quarters: -1,
    brief: "↺ 90°",
    phrase: "comes to the top with a quarter turn counter-clockwise",
  },
];

// Geometry

/** The steps from one corner of a ring to the next. */
const span = (ring) => size - 1 - 2 * ring;

/** The cell so many steps clockwise from a ring's top left corner. Fractions lie between cells. */
function along(ring, steps) {
  const length = span(ring);
  const wrapped = (steps + 4 * length) % (4 * length);
  const [near, far, past] = [ring, ring + length, wrapped % length];
  const onSide = [
    [near, near + past],
    [near + past, far],
    [far, far - past],
    [far - past, near],
  ];
  return onSide[Math.floor(wrapped / length)];
}

/** A side's top left cell and its extent. */
function sideBox(ring, side) {
  const [far, cells] = [ring + span(ring), span(ring) + 1];
  const corner = [side === 2 ? far : ring, side === 1 ? far : ring];
  return [corner, side % 2 ? { rows: cells, cols: 1 } : { rows: 1, cols: cells }];
}

const indexOf = ([row, col]) => row * size + col;
const bestSide = (ring) => (4 - rings[ring].turn) % 4;
const turnFrame = (ring) => FRAMES_PER_RING * (ring + 1);

/** For each ring, where its numbers lie in the input, clockwise from the top left corner. */
const tracks = rings.map((_, ring) =>
  range(4 * span(ring)).map((steps) => indexOf(along(ring, steps))),
);

/** How many steps a ring's numbers have moved by this time. */
function shift(ring, time) {
  return clamp(time - turnFrame(ring) + 1, 0, 1) * TURNS[rings[ring].turn].quarters * span(ring);
}

/** The ring at work in a frame, and its stage: one of the four sides, or TURNING. */
function work(frame) {
  if (frame === 0 || frame === LAST_FRAME) return {};
  return { ring: Math.floor((frame - 1) / FRAMES_PER_RING), stage: (frame - 1) % FRAMES_PER_RING };
}

let frame = 0;

// Words

const signed = (number) => number.replace("-", "−");
const term = (number) => (number[0] === "-" ? `(${signed(number)})` : number);
const total = (ringsDone) => (ringsDone ? rings[ringsDone - 1].total : "0");

/** "5 + 1 + 4", less the middle of a long sum. */
function addition(addends) {
  const terms = addends.map(term);
  return (terms.length > MOST_TERMS ? [...terms.slice(0, 4), "…", ...terms.slice(-2)] : terms).join(
    " + ",
  );
}

function opening() {
  const centre = size % 2 ? " The centre is no ring: it stays, and is not counted." : "";
  if (!rings.length)
    return {
      heading: "No ring to turn",
      story: words`This lock is only a centre, which is not counted. The total is ${strong(0)}.`,
    };
  return {
    heading: `A lock of ${counted(rings.length, "ring")}`,
    story: `No ring moves another, so each gets its own best turn, from the outside in.${centre}`,
  };
}

function adding(ring, side) {
  const { sums } = rings[ring];
  const addends = range(span(ring) + 1).map(
    (steps) => numbers[indexOf(along(ring, side * span(ring) + steps))],
  );
  const sum = BigInt(sums[side]);
  const leader = sums
    .slice(0, side)
    .reduce((best, other, at) => (BigInt(other) > BigInt(sums[best]) ? at : best), 0);
  const lead = BigInt(sums[leader]);
  const relation = sum > lead ? "beats" : sum < lead ? "is less than" : "ties with";
  const verdict = side
    ? `That ${relation} the ${sides[leader]} side's ${signed(sums[leader])}.`
    : "A corner counts in both of its sides.";
  return {
    heading: `Ring ${ring + 1} of ${rings.length}: ${sides[side]} side`,
    story: words`${WALKS[side]}, ${addition(addends)} = ${strong(signed(sums[side]))}. ${verdict}`,
  };
}

function turning(ring) {
  const { sums, turn } = rings[ring];
  const [side, best] = [sides[bestSide(ring)], sums[bestSide(ring)]];
  const tied = sides.filter((_, at) => sums[at] === best);
  const tie =
    tied.length > 1
      ? `${capitalised(listed(tied))} tie, and any would do; we take the first. `
      : "";
  return {
    heading: `Ring ${ring + 1} of ${rings.length}: ${side} ${turn ? "goes" : "stays"} up`,
    story: words`${tie}The ${side} side has the largest sum and ${TURNS[turn].phrase}. The total
      is now ${signed(total(ring))} + ${term(best)} = ${strong(signed(total(ring + 1)))}.`,
  };
}

function closing() {
  const bests = rings.map(({ sums }, ring) => sums[bestSide(ring)]);
  const sum = bests.length > 1 ? `${addition(bests)} = ` : "";
  return {
    heading: "The lock is open",
    story: words`Every ring has its best side on top, so no other turns give more. The total is
      ${sum}${strong(signed(total(rings.length)))}.`,
  };
}

function describe(cell) {
  const ring = Math.min(...cell, ...cell.map((index) => size - 1 - index));
  const where = capitalised(place(cell));
  if (ring === rings.length)
    return words`${where} holds ${strong(signed(numbers[indexOf(cell)]))}. It is the centre, which
      is not counted.`;
  const track = tracks[ring];
  const number =
    numbers[track.at((track.indexOf(indexOf(cell)) - shift(ring, frame)) % track.length)];
  const far = size - 1 - ring;
  const on = sides.filter(
    (_, side) => [cell[0] === ring, cell[1] === far, cell[0] === far, cell[1] === ring][side],
  );
  return words`${where} holds ${strong(signed(number))}, on the ${listed(on)}
    side${on.length > 1 ? "s" : ""} of ring ${ring + 1}.`;
}

// The table of sums

function fillTable() {
  const { ring: current, stage } = work(frame);
  const rows = rings.map(({ sums, turn }, ring) => {
    const turned = frame >= turnFrame(ring);
    const cells = sums.map((sum, side) => {
      const known = frame >= turnFrame(ring) - TURNING + side;
      const className =
        turned && side === bestSide(ring)
          ? "best"
          : ring === current && side === stage
            ? "now"
            : "";
      return element("td", { className }, known ? signed(sum) : "·");
    });
    return element(
      "tr",
      { className: ring === current ? "current" : "" },
      element("th", { scope: "row" }, ring + 1),
      ...cells,
      element("td", {}, turned ? TURNS[turn].brief : "·"),
      element("td", {}, turned ? signed(total(ring + 1)) : "·"),
    );
  });
  byId("rings").replaceChildren(...rows);
  scrollToMiddle(byId("scroller"), rows[current] ?? rows.at(frame ? -1 : 0), "top");
}

// Drawing

/** A number short enough for a cell: "−1.2e30" stands for a long one. */
function label(number) {
  if (number.length <= LONGEST_LABEL) return signed(number);
  const [, sign, digits] = number.match(/(-?)(.*)/);
  return signed(`${sign}${digits[0]}.${digits[1]}e${digits.length - 1}`);
}

/** Where each number lies between the least and the greatest, from 0 to 1. */
function shares() {
  const values = numbers.map(BigInt);
  const least = values.reduce((a, b) => (b < a ? b : a));
  const spread = values.reduce((a, b) => (b > a ? b : a)) - least;
  return values.map((value) => (spread ? Number((100n * (value - least)) / spread) / 100 : 0.5));
}

const labels = numbers.map(label);
const weights = shares();
const widest = labels.reduce((most, text) => Math.max(most, text.length), 2);
const fontSize = (cell) => Math.min(cell * 0.42, (cell * 1.3) / widest, 44);

function drawRings(pen, board, time) {
  const { cell } = board;
  const { ring: current, stage } = work(frame);
  const fill = (colour, [row, col], { rows, cols }) => {
    pen.fillStyle = colour;
    pen.fillRect(col * cell, row * cell, cols * cell, rows * cell);
  };
  for (const ring of range(Math.ceil(size / 2))) {
    const [corner, cells] = [ring * cell, span(ring) + 1];
    const ground = ring === current ? theme.accentSoft : ring % 2 ? theme.oddRing : theme.card;
    fill(ground, [ring, ring], { rows: cells, cols: cells });
    if (ring < rings.length && time >= turnFrame(ring)) {
      fill(theme.goodSoft, ...sideBox(ring, 0));
      const bar = Math.min(0.1, 4 / cell);
      fill(theme.good, [ring + 1 - bar, ring], { rows: bar, cols: cells });
    }
    pen.strokeStyle = cell < 16 ? theme.line : theme.muted;
    pen.lineWidth = 1;
    if (cell >= 5 || !ring) pen.strokeRect(corner, corner, cells * cell, cells * cell);
  }
  if (stage < TURNING) {
    const [[row, col], { rows, cols }] = sideBox(current, stage);
    // In a large lock a side is a hairline, so its mark spills over.
    const spill = Math.max(0, 5 / cell - 0.5);
    const [corner, extent] = [
      [row - spill, col - spill],
      { rows: rows + 2 * spill, cols: cols + 2 * spill },
    ];
    fill(theme.mark, corner, extent);
    board.outline(pen, corner, theme.ink, extent);
  }
}

function drawNumbers(pen, board, time) {
  const { cell } = board;
  const { ring: current, stage } = work(frame);
  const legible = fontSize(cell) >= SMALLEST_FONT;
  byId("squares").hidden = legible;
  const put = (index, [row, col]) => {
    if (!board.shows(row, col)) return;
    const [x, y] = [(col + 0.5) * cell, (row + 0.5) * cell];
    const side = cell * (0.15 + 0.55 * weights[index]);
    if (legible) pen.fillText(labels[index], x, y + cell * 0.02);
    else pen.fillRect(x - side / 2, y - side / 2, side, side);
  };
  for (const [ring, track] of tracks.entries()) {
    const moved = shift(ring, time);
    // The side being added up stands out, and so does the best one as it travels to the top.
    const side =
      ring === current && stage < TURNING
        ? stage
        : frame >= turnFrame(ring)
          ? bestSide(ring)
          : null;
    const onSide = (steps) =>
      side !== null && (steps - side * span(ring) + track.length) % track.length <= span(ring);
    const faint = !legible && current !== undefined && ring !== current;
    for (const bold of [false, true]) {
      pen.globalAlpha = faint && !bold ? 0.2 : 1;
      pen.font = `${bold ? "bold " : ""}${fontSize(cell)}px ${theme.sans}`;
      pen.fillStyle = !bold ? theme.ink : frame < turnFrame(ring) ? theme.onMark : theme.good;
      track.forEach(
        (index, steps) => onSide(steps) === bold && put(index, along(ring, steps + moved)),
      );
    }
  }
  pen.globalAlpha = 1;
  pen.font = `italic ${fontSize(cell)}px ${theme.sans}`;
  pen.fillStyle = theme.muted;
  if (size % 2) put((size * size - 1) / 2, [rings.length, rings.length]);
}

const board = new Board({
  size,
  legible: 10 * widest + 6,
  describe,
  draw(pen, board, time) {
    drawRings(pen, board, time);
    drawNumbers(pen, board, time);
  },
});

new Player({
  length: LAST_FRAME + 1,
  turns: (index) => work(index).stage === TURNING && rings[work(index).ring].turn !== 0,
  pause: (index) => clamp(9000 / rings.length, 120, 1600) * (work(index).stage < TURNING ? 1 : 1.5),
  paint: (time) => board.paint(time),
  show(index) {
    frame = index;
    const { ring, stage } = work(frame);
    const sum = signed(total(Math.floor(frame / FRAMES_PER_RING)));
    Object.assign(byId("total"), { textContent: sum, className: sum.length > 12 ? "long" : "" });
    if (rings.length) fillTable();
    board.follow(ring === undefined ? null : along(ring, (stage % TURNING) * span(ring)));
    if (ring === undefined) return frame ? closing() : opening();
    return stage === TURNING ? turning(ring) : adding(ring, stage);
  },
});
