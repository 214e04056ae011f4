// sablon: the paper turns under the grille.
//
// A frame is made when it is needed, by a function that returns:
//   heading, story   the narration
//   turns            the paper's quarter turns so far
//   holes, numbered  the grille's holes, or null for no grille; whether to number them
//   marks            { cell, kind, tag } on the paper; kind is "now", "used" or "wrong"
//   needs            (reading, hole) => the kind of that entry of the table, or ""
//   column, focus    the table's column and the board's cell to keep in view
//   read, justNow    how much of the message is read, and whether its last character is new

const BLANK_FRAME = {
  turns: 0,
  holes: null,
  marks: [],
  needs: () => "",
  column: 0,
  focus: null,
  read: 0,
};
const SMALLEST_FOR_TEXT = 5;
const SMALLEST_FOR_TAGS = 16 + 9 * String(holeCount).length;

const frames = data.misfit ? misfitFrames(data.misfit) : readingFrames(data.holes);
const frameAt = (index) => ({ ...BLANK_FRAME, ...frames[index]() });
let frame = frameAt(0);

// Panels

const entries = range(4).map((reading) =>
  range(holeCount).map((hole) => element("td", {}, visible(needs(hole)[reading]))),
);

function buildTable() {
  const header = (scope, text) => element("th", { scope }, text);
  byId("needs").append(
    element(
      "tr",
      {},
      header("col", "Hole"),
      ...range(holeCount).map((hole) => header("col", hole + 1)),
    ),
    ...entries.map((row, reading) =>
      element("tr", {}, header("row", `Reading ${reading + 1}`), ...row),
    ),
  );
}

function fillTable() {
  for (const [reading, row] of entries.entries()) {
    for (const [hole, entry] of row.entries()) {
      const kind = frame.needs(reading, hole);
      if (entry.className !== kind) entry.className = kind;
    }
  }
  scrollToMiddle(byId("scroller"), entries[0][frame.column], "left");
}

function fillMessage() {
  const old = frame.justNow ? frame.read - 1 : frame.read;
  const newest = element("mark", {}, message.slice(old, frame.read).join(""));
  const unread = element(
    "span",
    { className: "unread", ariaHidden: true },
    "·".repeat(message.length - frame.read),
  );
  byId("message").className = message.length > 60 ? "long" : "";
  byId("message").replaceChildren(message.slice(0, old).join(""), newest, unread);
  scrollToMiddle(byId("message"), newest, "top");
}

function describe(cell) {
  const where = capitalised(place(cell));
  if (isCentre(cell))
    return `${where} is the centre. It is never a hole, which would show it four times.`;
  const hole = data.holes?.findIndex((other) => indexOf(other) === indexOf(cell)) ?? -1;
  if (hole >= 0)
    return words`${where} is hole ${hole + 1}. In the four readings it shows
      ${quoted(shown(cell))}.`;
  return words`${where}: in the four readings, a hole here would show ${quoted(shown(cell))}.`;
}

// Drawing

/** Turn the pen about the middle of the board by so many quarters, counter-clockwise. */
function turnPen(pen, side, quarters) {
  pen.translate(side / 2, side / 2);
  pen.rotate((-quarters * Math.PI) / 2);
  pen.translate(-side / 2, -side / 2);
}

/** Where a cell of the paper lies once the paper has turned, in fractions of a cell. */
function turned([row, col], quarters) {
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => wave((quarters * Math.PI) / 2));
  const middle = (size - 1) / 2;
  return [
    middle + (row - middle) * cos - (col - middle) * sin,
    middle + (col - middle) * cos + (row - middle) * sin,
  ];
}

function drawPaper(pen, board, quarters) {
  const side = size * board.cell;
  pen.save();
  turnPen(pen, side, quarters);
  pen.fillStyle = theme.paper;
  pen.fillRect(0, 0, side, side);
  board.rule(pen, theme.paperLine);
  pen.strokeStyle = theme.muted;
  pen.strokeRect(0, 0, side, side);
  for (const mark of frame.marks) drawMark(pen, board.cell, mark);
  pen.restore();
}

function drawMark(pen, cell, { cell: [row, col], kind }) {
  const [x, y] = [col * cell, row * cell];
  const colours = {
    now: [theme.mark, theme.ink],
    used: [theme.goodSoft, theme.good],
    wrong: [theme.badSoft, theme.bad],
  };
  [pen.fillStyle, pen.strokeStyle] = colours[kind];
  pen.lineWidth = clamp(cell / 22, 0.75, 2.5);
  pen.beginPath();
  if (kind === "used")
    pen.arc(
      x + cell / 2,
      y + cell / 2,
      cell * (cell < SMALLEST_FOR_TAGS ? 0.46 : 0.37),
      0,
      2 * Math.PI,
    );
  else pen.rect(x, y, cell, cell);
  pen.fill();
  if (kind === "wrong") pen.lineTo(x + cell, y + cell);
  pen.stroke();
}

/** The characters travel with the paper but stay upright, to be easy to read. */
function drawCharacters(pen, board, quarters) {
  const { cell } = board;
  const lit = new Set(
    frame.marks.filter(({ kind }) => kind === "now").map((mark) => indexOf(mark.cell)),
  );
  pen.font = `600 ${Math.min(cell * (cell < 16 ? 0.8 : 0.52), 64)}px ${theme.mono}`;
  for (const [index, [row, col]] of CELLS.entries()) {
    const [y, x] = turned([row, col], quarters);
    if (!board.shows(y, x)) continue;
    pen.fillStyle = lit.has(index)
      ? theme.onMark
      : paper[row][col] === " "
        ? theme.muted
        : theme.ink;
    pen.fillText(visible(paper[row][col]), (x + 0.5) * cell, (y + 0.54) * cell, cell);
  }
}

function drawGrille(pen, cell) {
  const holes = new Path2D();
  for (const [row, col] of frame.holes) holes.rect(col * cell, row * cell, cell, cell);
  const card = new Path2D(holes);
  card.rect(0, 0, size * cell, size * cell);
  pen.fillStyle = theme.grille;
  pen.fill(card, "evenodd");
  pen.strokeStyle = theme.grilleEdge;
  pen.lineWidth = clamp(cell / 20, 0.75, 2.5);
  pen.stroke(card);
}

function drawCorner(pen, cell, quarters) {
  const leg = clamp(cell * 0.36, 9, 26);
  pen.save();
  turnPen(pen, size * cell, quarters);
  pen.fillStyle = theme.corner;
  pen.fill(new Path2D(`M0 0h${leg}L0 ${leg}z`));
  pen.restore();
}

/** Small numbers in the corners of cells. */
function drawTags(pen, cell) {
  const tags = frame.numbered
    ? frame.holes.map((at, hole) => ({ cell: at, tag: hole + 1 }))
    : frame.marks;
  const height = clamp(cell * 0.26, 10, 20);
  pen.font = `bold ${height * 0.82}px ${theme.sans}`;
  for (const {
    cell: [row, col],
    tag,
  } of tags.filter(({ tag }) => tag)) {
    const width = Math.max(pen.measureText(tag).width + 3, height);
    const [x, y] = [(col + 1) * cell - width, row * cell];
    pen.fillStyle = theme.grilleEdge;
    pen.fillRect(x, y, width, height);
    pen.fillStyle = theme.card;
    pen.fillText(tag, x + width / 2, y + height * 0.56);
  }
}

/** How far the paper has turned by this time, in quarters. */
function quartersAt(time) {
  if (Number.isInteger(time)) return frame.turns;
  const [from, to] = [Math.floor(time), Math.ceil(time)].map((index) => frameAt(index).turns);
  return from + (to - from) * (time % 1);
}

/** The view draws back during a turn, just enough to keep the paper's corners in it. */
function scale(time) {
  const angle = (Math.PI / 2) * (quartersAt(time) % 1);
  return 1 / (Math.cos(angle) + Math.sin(angle));
}

function draw(pen, board, time) {
  const quarters = quartersAt(time);
  drawPaper(pen, board, quarters);
  if (board.cell >= SMALLEST_FOR_TEXT) drawCharacters(pen, board, quarters);
  if (frame.holes) drawGrille(pen, board.cell);
  drawCorner(pen, board.cell, quarters);
  if (board.cell >= SMALLEST_FOR_TAGS) drawTags(pen, board.cell);
  else if (frame.focus) board.ring(pen, frame.focus);
  for (const cell of board.picked ? orbit(board.picked).slice(1) : [])
    board.outline(pen, cell, theme.accent, { dashed: true });
}

if (holeCount) buildTable();
const board = new Board({ size, legible: SMALLEST_FOR_TAGS / NEARLY, scale, draw, describe });

new Player({
  length: frames.length,
  turns: (index) => frameAt(index).turns !== frameAt(index - 1).turns,
  pause: () =>
    data.misfit ? clamp(20000 / frames.length, 60, 4000) : clamp(25000 / frames.length, 40, 1000),
  paint: (time) => board.paint(time),
  show(index) {
    frame = frameAt(index);
    if (holeCount) fillTable();
    if (holeCount && !data.misfit) fillMessage();
    board.follow(frame.focus);
    return frame;
  },
});
