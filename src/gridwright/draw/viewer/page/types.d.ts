/** The markup and its style, which `script.py` puts before the modules. */
declare const MARKUP: string;

/** What the page asks of Python. `Screen._obey` lists them. */
type Command = [name: string, ...values: (string | number | boolean)[]];
type Send = (command: Command, data?: Uint8Array) => void;

/** A way to Python. */
interface Link {
  send(message: Uint8Array<ArrayBuffer>): void;
  /** In bytes. */
  largestFile: number;
  /** Whether the viewer is part of a page that scrolls and has keys of its own. */
  embedded: boolean;
}

/** In pixels from the centre of the window, as are all positions. */
type Rectangle = [left: number, top: number, right: number, bottom: number];
type Point = { x: number; y: number };
/** The picture is enlarged about the centre, and then shifted. */
type Move = Point & { scale: number };

/** Its bytes are `rows` rows of `columns` dots: 0 empty, 1 trail, and 2 to 255 ever more alive. */
interface Frame {
  type: "frame";
  columns: number;
  rows: number;
  /** A dot is 2^level cells, and `dot` pixels, wide. */
  level: number;
  dot: number;
  corner: [x: number, y: number];
  /** Null if it is too far out for a number to be exact. */
  cornerCell: [x: number, y: number] | null;
  /** How many of this page's moves the camera had made. */
  moves: number;
  dish: Rectangle | null;
  /** Each with its row in the report's `here`. */
  outlines: [...Rectangle, row: number][];
  lost: boolean;
  /** Heights from 0 to 100, which span `range`. */
  plot: number[];
  range: [least: string, most: string];
  generation: string;
  population: string;
  step: string;
  rate: number;
  atStart: boolean;
  playing: boolean;
  working: boolean;
  slow: { label: string; percent: number | null } | null;
  follow: boolean;
  trail: boolean;
  canUndo: boolean;
  canRedo: boolean;
  notice: { number: number; text: string; bad: boolean };
}

interface Tally {
  count: string;
  name: string;
  apgcode: string;
  kind: "still" | "oscillator" | "ship";
}

interface Findings {
  generation: string;
  facts: [label: string, text: string][];
  /** The objects that are outlined. */
  here: Tally[];
  /** Those that it leaves or gives off, unless they are the same. */
  later: { heading: string; objects: Tally[] };
  /** The generation at which it will have settled. */
  settles: string | null;
}

interface About {
  type: "about";
  title: string;
  rule: string;
  place: string;
  comments: string[];
  report: Findings | null;
}

interface Gallery {
  type: "gallery";
  patterns: { name: string; size: [number, number]; cells: [number, number][] }[];
}

/** Its bytes are the file. */
interface Export {
  type: "copy" | "download";
  name: string;
}

type Message = Frame | About | Gallery | Export;

/** As much of anywidget's model as the viewer uses. */
interface WidgetModel {
  send(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: (content: { screen: string }, buffers: DataView[]) => void): void;
}
