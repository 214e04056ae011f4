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
type Field = HTMLInputElement | HTMLTextAreaElement;
type Source = import("./session.js").Source;
/** A pupil's try, whatever its marks are. */
interface AnyAttempt {
  step: bigint | null;
  verdict: Verdict | null;
  edits: { canUndo: boolean; canRedo: boolean; undo(): void; redo(): void };
  check(): void;
  clear(): void;
}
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
  /** Throws `BadInput`. Notes count the grid's lines from `firstLine`, where its field starts. */
  read(lines: string[], note: Note, firstLine: number): Problem;
  /** What makes the problem too large for a page, if anything does. */
  excess(problem: Problem, limits: Limits): Phrase | null;
  /** Whether runs of digits in the input are numbers, whose length must be limited. */
  numeric: boolean;
  /** The most work that `solve` may do on an input that Python has not seen. */
  workLimit: number;
  solve(problem: Problem, note: Note, known: unknown): Work<Solution>;
  /** The input file, in the statement's exact layout. */
  input(solution: Solution): string;
  /** The output file, or why there is none. */
  answer(solution: Solution): string | Phrase;
  /** Throws `Fault` unless the output is a right answer. */
  check(solution: Solution, output: string): void;
}

interface Read<Problem> {
  text: string;
  problem: Problem;
  notes: Phrase[];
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
  /** The least width at which its text can be read, if that is less. Close-ups zoom to this. */
  readable?: number;
  /** The cell nearest to this one that is worth zooming in on. */
  landmark?(cell: Cell): Cell | undefined;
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
  /** Whether the story names what is written around `focus`, which must then be readable. */
  closeUp?: boolean;
}

/** A task's part of the page in one mode. */
interface View {
  scene: Scene;
  panels: HTMLElement[];
  legend: Node[];
  /** A line above the narration, which is in view with the board even on a phone. */
  readout?: Node;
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
  /** Scroll the board into view. */
  reveal(): void;
  seek(step: bigint): void;
  /** Take this input, unless it is refused. */
  change(text: string, source?: Source): void;
  /** Say why what is typed in a field makes no input, or none yet. */
  refuse(reason: Phrase, field: Field, unfinished?: boolean): void;
  /** The field now stands for something else. */
  release(field: Field): void;
}

/** A field that holds some lines of the input. */
interface Part {
  field: Field;
  firstLine: number;
}

/** One of the page's three modes, while it is on show. */
interface Mode {
  view: View;
  controls: Node[];
  refresh(): void;
}

/** What Try it works with. */
interface Practice<Solution> {
  subject: {
    task: Pick<Task<never, Solution>, "check">;
    output(solution: Solution, text: string, verdict: Verdict): View;
  };
  solution: Solution;
  attempt: AnyAttempt;
  exercise: Exercise;
  /** Whether the program's output is on the board. This outlives the view. */
  onShow: { output: boolean };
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

interface Editor<Problem, Solution> extends View {
  tools: Node[];
  /** Build on this input from now on, though it may not be solved yet. Gives each field's text. */
  take(problem: Problem): [Field, string][];
  /** Put the solution of that input in the picture. */
  show(solution: Solution): Narration;
}

/** A task with all that its page shows. */
interface Subject<Problem, Solution, Try extends AnyAttempt> {
  task: Task<Problem, Solution>;
  title(solution: Solution): string;
  rule(): string;
  /** Another input of the same size. */
  random(problem: Problem): string;
  film(solution: Solution, host: Host): Film;
  attempt(solution: Solution, step: bigint): Work<Try>;
  exercise(attempt: Try, host: Host): Exercise;
  /** A program's output, to look at. Throws `Fault` if it cannot be read. */
  output(solution: Solution, text: string, verdict: Verdict): View;
  editor(solution: Solution, host: Host): Editor<Problem, Solution>;
}
