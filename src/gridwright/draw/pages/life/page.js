// life: the dish step by step. Python has run it; this script only counts and draws.

const { size, frames, cycle } = data;
const ROW_BYTES = Math.ceil(size / 8);
const AROUND = [-1, 0, 1]
  .flatMap((down) => [-1, 0, 1].map((right) => [down, right]))
  .filter(([down, right]) => down || right);
const CELLS = range(size * size).map((index) => [Math.floor(index / size), index % size]);
const SMALLEST_FOR_COUNTS = 12;

/** The dish at one step, from its rows of bits in base64. */
class Dish {
  constructor(packed) {
    this.bytes = atob(packed);
  }

  alive(row, col) {
    if (row < 0 || row >= size || col < 0 || col >= size) return 0;
    return (this.bytes.charCodeAt(row * ROW_BYTES + (col >> 3)) >> (col & 7)) & 1;
  }

  neighbours(row, col) {
    return AROUND.reduce((sum, [down, right]) => sum + this.alive(row + down, col + right), 0);
  }
}

/** A frame's dish, the dish one step earlier, and the cells sorted by what that step did. */
function load(index) {
  const { dish, before } = frames[index];
  const state = { now: new Dish(data.dishes[dish]), before: new Dish(data.dishes[before]) };
  const [stayed, born, died] = [[], [], []];
  for (const cell of CELLS) {
    const [was, is] = [state.before.alive(cell[0], cell[1]), state.now.alive(cell[0], cell[1])];
    if (was || is) (was && is ? stayed : is ? born : died).push(cell);
  }
  return { ...state, stayed, born, died };
}

let state = load(0);

// Words

function changes(frame) {
  const alive = `${counted(frame.population, "cell")} ${frame.population === 1 ? "is" : "are"} alive`;
  if (frame.step === "0")
    return frame.population ? `At the start, ${alive}.` : "The dish starts empty.";
  const { born, died, before } = state;
  if (!born.length && !died.length)
    return frame.population ? `Nothing changed: ${alive}.` : "The dish is empty.";
  const lonely = died.filter((cell) => before.neighbours(...cell) < 2).length;
  const crowded = died.length - lonely;
  const few = born.length ? grouped(lonely) : counted(lonely, "cell");
  const many = born.length || lonely ? grouped(crowded) : counted(crowded, "cell");
  const events = [
    born.length && `${counted(born.length, "cell")} ${born.length === 1 ? "was" : "were"} born`,
    lonely && `${few} died with too few neighbours`,
    crowded && `${many} died with too many${lonely ? "" : " neighbours"}`,
  ];
  const result = frame.population ? `Now ${alive}.` : "The dish has died out.";
  return `${listed(events.filter(Boolean))}. ${result}`;
}

function repetition(index) {
  if (!cycle) return "";
  const { start, period } = cycle;
  const past = BigInt(frames[index].step) - BigInt(start);
  if (past < 0) return "";
  if (period === 1)
    return past ? `It has been so since step ${grouped(start)}.` : "No later step changes it.";
  if (!past) return `A cycle of ${counted(period, "step")} starts here.`;
  if (past < period) return "";
  const offset = past % BigInt(period);
  const twin = `step ${grouped(BigInt(start) + offset)}`;
  if (index < frames.length - 1 || !data.jumps) return `The dish is the same as at ${twin}.`;
  return `No need to run this far: from step ${grouped(start)} the dish repeats every
    ${counted(period, "step")}, and (${grouped(frames[index].step)} − ${grouped(start)}) ÷
    ${grouped(period)} leaves ${grouped(offset)}, so it is the same as at ${twin}.`;
}

function ending(index) {
  if (index < frames.length - 1) return index ? "" : "Press Play, or go one step at a time.";
  return index ? "This is the answer." : "No steps were asked for, so this is the answer.";
}

function describe(cell) {
  const [was, is] = [state.before.alive(...cell), state.now.alive(...cell)];
  const count = state.now.neighbours(...cell);
  const status = is ? (was ? "alive" : "just born") : was ? "just died" : "empty";
  let fate = count === 3 ? "is born" : "stays empty";
  if (is) fate = count < 2 ? "dies: too few" : count > 3 ? "dies: too many" : "survives";
  return words`${capitalised(place(cell))}: ${status}, with
    ${strong(counted(count, "live neighbour"))}. At the next step it ${fate}.`;
}

function summariseRun() {
  const last = frames.at(-1);
  const populations = frames.map((frame) => frame.population);
  let fate = `The dish has not repeated by step ${grouped(last.step)}.`;
  if (cycle) {
    const start = grouped(cycle.start);
    fate = `From step ${start}, shaded, the dish repeats every ${counted(cycle.period, "step")}.`;
    if (cycle.period === 1)
      fate = `From step ${start}, shaded, the dish ${last.population ? "never changes" : "is empty"}.`;
  }
  const [fewest, most] = [Math.min(...populations), Math.max(...populations)];
  const spread =
    fewest === most
      ? counted(most, "live cell")
      : `${grouped(fewest)} to ${counted(most, "live cell")}`;
  byId("plot-summary").textContent = `${fate} The steps shown have ${spread}.`;
  if (String(frames.length - 1) === last.step) return;
  const scaled = data.jumps ? frames.slice(0, -1) : frames;
  const horizon = Number(scaled.at(-1).step);
  const share = horizon < scaled.length ? "every step" : `${grouped(scaled.length)} steps`;
  const rest = data.jumps ? ", and then the last; the rest only repeat" : "";
  byId("sampling").hidden = false;
  byId("sampling").append(
    ...words`${strong("This long run is sampled.")} The page shows ${share} from 0 to
      ${grouped(horizon)}${rest}. Births and deaths are always those of one step.`,
  );
}

// Drawing

/** Add one shape for each cell in view to a fresh path. */
function trace(pen, board, cells, shape) {
  pen.beginPath();
  for (const [row, col] of cells) {
    if (board.shows(row, col)) shape((col + 0.5) * board.cell, (row + 0.5) * board.cell);
  }
}

function draw(pen, board) {
  const { cell } = board;
  const counting = byId("counts").checked && cell >= SMALLEST_FOR_COUNTS;
  const half = cell * (cell < 8 ? 0.46 : 0.4);
  const arm = cell * (cell < 8 ? 0.3 : 0.22);
  pen.fillStyle = theme.card;
  pen.fillRect(0, 0, size * cell, size * cell);
  board.rule(pen, theme.line);

  pen.fillStyle = theme.ink;
  trace(pen, board, state.stayed, (x, y) =>
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, cell < 8 ? 0 : cell / 8),
  );
  pen.fill();

  pen.fillStyle = theme.good;
  trace(pen, board, state.born, (x, y) => {
    pen.moveTo(x + half, y);
    pen.arc(x, y, half, 0, 2 * Math.PI);
  });
  pen.fill();

  pen.save();
  Object.assign(pen, {
    strokeStyle: theme.bad,
    lineWidth: cell / (cell < 8 ? 7 : 11),
    lineCap: "round",
  });
  pen.globalAlpha = counting ? 0.3 : 1;
  trace(pen, board, state.died, (x, y) => {
    for (const slant of [-arm, arm]) {
      pen.moveTo(x - arm, y - slant);
      pen.lineTo(x + arm, y + slant);
    }
  });
  pen.stroke();
  pen.restore();

  if (counting) drawCounts(pen, board);
  if (board.picked) outlineNeighbours(pen, board);
}

function drawCounts(pen, board) {
  pen.font = `600 ${clamp(board.cell * 0.42, 10, 40)}px ${theme.sans}`;
  for (const [row, col] of CELLS.filter((cell) => board.shows(...cell))) {
    const [alive, count] = [state.now.alive(row, col), state.now.neighbours(row, col)];
    pen.fillStyle = alive ? theme.card : theme.ink;
    if (alive || count) pen.fillText(count, (col + 0.5) * board.cell, (row + 0.53) * board.cell);
  }
}

function outlineNeighbours(pen, board) {
  const [top, left] = board.picked.map((index) => Math.max(index - 1, 0));
  const [bottom, right] = board.picked.map((index) => Math.min(index + 2, size));
  board.outline(pen, [top, left], theme.accent, {
    rows: bottom - top,
    cols: right - left,
    dashed: true,
  });
}

const board = new Board({ size, legible: 22, draw, describe });
const plot = new Plot((index) => player.seek(index));
const player = new Player({
  length: frames.length,
  turns: () => false,
  pause: () => clamp(15000 / frames.length, 60, 900),
  paint: () => board.paint(),
  show(index) {
    state = load(index);
    board.follow(null);
    plot.show(index);
    const outOf = index < frames.length - 1 ? ` of ${brief(frames.at(-1).step)}` : ", the last";
    return {
      heading: `Step ${grouped(frames[index].step)}${outOf}`,
      story: [changes(frames[index]), repetition(index), ending(index)].filter(Boolean).join(" "),
    };
  },
});

summariseRun();
byId("counts").onchange = (event) => {
  if (event.target.checked && board.cell < SMALLEST_FOR_COUNTS) board.zoomBy(Infinity);
  board.paint();
};
