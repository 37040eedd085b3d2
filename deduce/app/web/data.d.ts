// What Python sends. `Sprite`, `Box` and `Film` are declared in board.js and film.js.

type Square = [row: number, column: number];
type Puzzle = Record<string, unknown>;

/** Something that a slot may hold. In a fact, `@` stands for the slot's name. */
interface Value {
  label: string;
  words: string;
  fact: string;
  ink: string;
  icon: string;
  denial?: string;
  /** A number as a candidate; any other value as it looks when it is ruled out. */
  small?: string;
  /** Only an empty cell's value has these, which say that the cell is not empty. */
  ring?: string;
  ringIcon?: string;
}

interface Look {
  sheet: number;
  role: string;
  /** Only one slot of a board may have it. */
  single: boolean;
  values: Value[];
}

interface Tool {
  does: "enter" | "pencil" | "note" | "paint" | "draw" | "direct";
  name: string;
  how: string;
  role: string;
  icon?: string;
  cycle?: string[];
  keys?: Value[];
  taps?: { role: string; cycle: string[] };
}

/** A square; or, where lines run along the sides of cells, a vertex, which has no name. */
interface Place {
  name: string;
  box: Box;
  said: string;
  given?: string;
}

interface Sheet {
  name: string;
  prefix: string;
  size: Square;
  cols: number;
  places: Place[];
  tools: Tool[];
}

interface Drawing {
  title: string;
  rules: string[];
  boards: string;
  views: Box[];
  sheets: { name: string; size: Square }[];
}

interface Table extends Drawing {
  puzzle: Puzzle;
  genre: string;
  credit: string;
  warnings: string[];
  marks: string[];
  printed: Sprite[];
  sheets: Sheet[];
  looks: Look[];
  slots: {
    name: string;
    squares: Square[];
    look: number;
    shift: [number, number];
    /** Candidates that are a clue. They are the first pencil marks of their cell. */
    printed?: string[];
  }[];
}

interface Review {
  candidates: Record<string, string[]>;
  covered: string[];
  clashes: string[];
  full: boolean;
  /** Only a finished puzzle has them. */
  keys?: [label: string, key: string][];
}

interface ReelData {
  film: Film;
  first: number;
  items: string;
  techniques: (string | null)[];
  outline?: string;
  timeline?: string;
}

interface Advice {
  status: string;
  text: string;
  overlay?: Sprite[];
  reel?: ReelData;
  apply?: string[];
  mistakes?: string[];
  where?: string;
  technique?: string | null;
  moves?: { name: string; step: { tier: number; text: string } }[];
  position?: string[];
}

interface ClueTool {
  field: string;
  name: string;
  at: "cell" | "edge" | "margin" | "line" | "area";
  how: string;
  turns?: boolean;
  /** A clue takes several keys, so it may be refused while it is still being typed. */
  long?: boolean;
  asks: string;
  spots: { name: string; boxes: Box[]; text: string }[];
  keys: { text: string; icon: string }[];
}

interface Editing extends Drawing {
  draft: Puzzle;
  sheets: {
    name: string;
    size: Square;
    ids: string[];
    family: string | null;
    tools: ClueTool[];
    settings: { field: string; name: string; text: string; choices: string[]; matters: boolean }[];
  }[];
}

interface Lesson {
  name: string;
  introduction: string[];
  table?: Table;
  isLast?: boolean;
  /** The example has a reel. Practice has a task, which may be to rule something out. */
  reel?: ReelData;
  task?: string;
  removes?: boolean;
}

interface Course {
  lessons: { id: string; name: string; summary: string; group: string }[];
}

interface Genre {
  id: string;
  name: string;
  /** What it is called among the rules that combine. */
  rule: string;
  group: string;
  family: string | null;
  combines: boolean;
  size: Square;
  sides: number[];
  picture?: string;
}

interface Start {
  genres: Genre[];
  tiers: Record<string, string>;
  first: Table | null;
  /** Only a static site has these. */
  pyodide?: string;
  build?: string;
  ready?: string[];
}

interface SavedGame {
  version: number;
  puzzle: Puzzle;
  title: string;
  warnings: string[];
  /** Facts, and notes: a note is a fact with `~` in front. */
  marks: string[];
  /** Each change is the marks that came or went. */
  past: string[][];
  future: string[][];
  automatic: boolean;
  solved: boolean;
  at: number;
}
