// The interfaces between the shared scripts and a task's scripts.

/** A cell of a square grid, counted from 0 along the rows. */
type Cell = number;
/** Text that is worded when it is shown, so that it follows a change of language. */
type Phrase = () => string;
type Note = (remark: Phrase) => void;
/** Text, perhaps with elements in it. */
type Words = string | Node | Words[];
/** A long computation. It yields wherever it may be paused, giving the cost since the last yield. */
type Work<Result> = Generator<number, Result, void>;
type Pen = CanvasRenderingContext2D;
type Board = import("./board.js").Board;

/** The properties with which elements are made. */
type Properties = Partial<
  Pick<HTMLElement, "id" | "className" | "hidden" | "tabIndex" | "role" | "inputMode" | "onclick"> &
    Pick<HTMLElement, "ariaLabel" | "ariaLive" | "ariaHidden"> &
    Record<"type" | "title" | "value" | "wrap" | "href" | "download" | "scope", string> & {
      rows: number;
      selected: boolean;
    }
>;

/** A line of a file, counted from 1. */
interface Line {
  number: number;
  text: string;
}

/** What Python puts in the page. */
interface Data {
  task: string;
  language: string;
  catalogues: Record<string, Record<string, string[]>>;
  limits: Limits;
  input: string;
  /** What Python found out about `input`, for the task's `solve`. */
  known: unknown;
  /** In a copy that the page saved: the fragment to start from. */
  state?: string;
}

interface Limits {
  size: number;
  message?: number;
}

/** A task's rules. Nothing here touches the document. */
interface Task<Problem, Solution> {
  /** Throws `BadInput`. */
  read(lines: string[], note: Note): Problem;
  /** What makes the problem too large for a page, if anything does. */
  excess(problem: Problem, limits: Limits): Phrase | null;
  /** Whether runs of digits in the input are numbers, whose length must be limited. */
  numeric: boolean;
  /** The most work that `solve` may do on an input that Python has not seen. */
  workLimit: number;
  solve(problem: Problem, note: Note, known: unknown): Work<Solution>;
  /** The output file, or why there is none. */
  answer(solution: Solution): string | Phrase;
  /** Throws `Fault` unless the output is a right answer. */
  check(solution: Solution, output: string): void;
}

interface Solved<Solution> {
  text: string;
  solution: Solution;
  notes: Phrase[];
}

/** What the board shows. */
interface Scene {
  size: number;
  /** The width at which a cell is easy to read, in pixels at the usual size of text. */
  legible: number;
  /** Draw the grid, whose top left corner is at (0, 0). */
  draw(pen: Pen, board: Board): void;
  /** A zoom factor about the grid's middle, at most 1. */
  scale?(): number;
  describe(cell: Cell): Words;
  /** Shown while no cell is picked. */
  hint: string;
  /** A click, a tap or Enter on a cell. */
  press?(cell: Cell): void;
  /** The pointer was dragged across these cells after `press`. */
  drag?(cells: Cell[]): void;
}

interface Narration {
  heading: string;
  story: Words;
  tone?: "right" | "wrong";
  /** The cell to keep in view. */
  focus?: Cell;
}

/** A task's part of the page in one mode. */
interface View {
  scene: Scene;
  panels: Node[];
  legend: Node[];
}

/** The solution, step by step. */
interface Film extends View {
  last: bigint;
  /** The slider and Play go up to this step, and from there straight to the last. */
  horizon: number;
  show(step: bigint): Work<Narration>;
  /** Whether something moves on the way to this step from the one before. */
  turns?(step: number): boolean;
  /** Put the picture between two steps, or on one. */
  animate?(time: number): void;
  /** How long Play rests on a step, in milliseconds. */
  pause: number;
}

/** What a task's views may ask of the page. */
interface Host {
  data: Data;
  board: Board;
  /** Redraw the attempt and its narration. */
  refresh(): void;
  seek(step: bigint): void;
  /**
   * Take this input, unless it is refused. Quick changes from one `source` are undone together.
   * If that is a field, `firstLine` is the line of the input at which it starts.
   */
  change(text: string, source?: object, firstLine?: number): void;
  /** Say why what was typed in a field makes no input. */
  refuse(reason: string, field: HTMLElement): void;
}

/** One of the page's three modes, while it is on show. */
interface Mode {
  view: View;
  controls: Node[];
  refresh(): void;
}

/** A pupil's own try. It outlives its view, which is made anew for another language. */
interface Attempt {
  /** What the last check found, until the attempt changes. */
  verdict: Verdict | null;
  /** Whether the exercise is about the step on show, and so ends when another is. */
  followsStep?: boolean;
  /** Check the attempt. Throws `Fault`, or gives the praise. */
  check(): Phrase;
  clear(): void;
  /** Show a program's output in place of the pupil's own marks. Throws `Fault` if it cannot. */
  adopt(output: string): void;
}

interface Verdict {
  right: boolean;
  reason: Phrase;
  cell?: Cell;
}

interface Exercise extends View {
  tools: Node[];
  /** How the attempt stands, while there is no verdict. */
  tell(): Narration;
}

interface Editor<Solution> extends View {
  tools: Node[];
  /** Show an input and its solution, in the picture and in every field but the one in use. */
  show(solution: Solution): Narration;
}

/** A task with all that its page shows. */
interface Subject<Problem, Solution, Try extends Attempt> {
  task: Task<Problem, Solution>;
  title(solution: Solution): string;
  rule(): string;
  /** Another input of the same size. */
  random(solution: Solution): string;
  film(solution: Solution, host: Host): Film;
  attempt(solution: Solution, step: bigint): Work<Try>;
  exercise(attempt: Try, host: Host): Exercise;
  editor(solution: Solution, host: Host): Editor<Solution>;
}
