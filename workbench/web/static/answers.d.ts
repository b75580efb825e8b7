// What the server sends. Cells count from 0 in reading order, and a digit of 0 is none.

export type Sheet = Record<string, string>;
export type Tone = "neutral" | "good" | "bad";

export interface Setup {
  lang: string;
  messages: Record<string, string>;
  keys: Record<string, string>; // the line that each stands for, as in the terminal
  levels: string[];
  sizes: number[];
  variants: string[];
  ladders: string[];
  ladder: string;
  mostUploadBytes: number;
  sheetFields: string[];
  opening: Shelf | null;
}

export interface Shelf {
  entries: {
    line: number;
    sheet?: Sheet;
    photo?: string;
    isStraight?: boolean;
    note?: string;
    error?: string;
  }[];
  hasMore: boolean;
}

export interface Drawing {
  svg: string;
  size: number;
  layout: (number | null)[]; // the cell at each place of a square of that size, if there is one
  corner: number;
  width: number;
  spots: [number, number][];
  symbols: string;
  names: string[];
  houses: number[][];
  givens: number[];
  digits: number[];
  candidates: number[][];
  wrong: number[];
  complete: number[];
  pencilmarks?: number[][];
  doubtful?: number[];
  colours?: Record<number, number>;
  trials?: number[];
  isTrue?: boolean; // its candidates are those of the solutions
}

export interface Clue {
  label: string;
  form: string;
  cells: number[];
  kind?: string;
  written?: string | null; // null if it can have no number
  item?: string;
  isDirected?: boolean;
}

export interface Kind {
  name: string;
  form: string;
  label: string;
  rule: string;
  picture: string;
  sign: string;
  hasNumber: boolean;
  needsNumber: boolean;
  listsDigits: boolean;
  isDiagonal: boolean;
  isInParts: boolean;
}

export interface Look {
  sheet: Sheet;
  title: string;
  rules: string[];
  board: Drawing;
  clues: Clue[];
}

export interface Pointed {
  cells?: number[];
  clues?: number[];
  figure?: { form: string; cells: number[] };
}

export interface Scene {
  game: string;
  id: string;
  level: string;
  revision: string;
  hasMovedOn: boolean;
  hasFile: boolean;
  unsaved: string;
  title: string;
  hasChain: boolean;
  rules: string[];
  seconds: number;
  replay: number | null;
  own: boolean;
  mode: "playing" | "solved" | "replay" | "solution";
  canUndo: boolean;
  canRedo: boolean;
  board: Drawing;
  heading: string;
  text: string;
  tone: Tone;
  offers: Record<string, string>; // by its label, the command of each
  aside: string;
  speech: string;
}

export interface Proof {
  name: string;
  effects?: string;
  note?: string;
  eureka?: string;
  legend?: string;
  context?: string[];
  boards: Drawing[];
  graphs: string[];
  lines: { text: string; isIndented?: boolean; inner?: number | null }[];
  frames: { line: number; branch: number; marks: string[]; causes: string[] }[];
}

export interface Findings {
  findings: { text: string; mends: { label: string; sheet: Sheet; figure?: Pointed["figure"] }[] }[];
  board: Drawing | null;
}

export interface Row {
  name: string;
  effects: string;
  isSingle: boolean;
}

export interface Sight {
  lines: string[];
  board: Drawing;
}

/** The answer to each question. */
export interface Answers {
  read: Shelf;
  "play.look": Scene;
  "play.command": Scene;
  "play.enter": Scene;
  "play.marks": Scene;
  "play.open": Scene | { game?: undefined };
  "play.clock": { unsaved: string };
  "play.copy": { text: string };
  "play.sheet": { sheet: Sheet };
  "play.games": { games: { game: string; title: string; details: string }[]; damage: string[] };
  "practice.techniques": { families: { name: string; techniques: { id: string; name: string }[] }[] };
  "practice.exercise": { sheet: Sheet };
  "practice.task": {
    name: string;
    lesson: string;
    rules: string[];
    nudge: string;
    places: boolean;
    board: Drawing;
  };
  "practice.board": { board: Drawing };
  "practice.verdict": { text: string; tone: Tone; board: Drawing };
  "practice.ladder": { ladder: string };
  "practice.walk": Proof;
  "editor.look": Look;
  "editor.change": Look & { chosen: number | null; draft: string; revision: string; unsaved: string };
  "editor.blank": { sheet: Sheet };
  "editor.drafts": {
    drafts: { title: string; details: string; fields: Sheet }[];
    damage: string[];
    folder: string;
  };
  "editor.kinds": { kinds: Kind[] };
  "editor.switches": { switches: { name: string; label: string; isOn: boolean }[] };
  "search.count": { heading: string; tone: Tone; count: number; isExact: boolean };
  "search.candidates": { board: Drawing };
  "search.advice": Findings & { board: Drawing };
  "search.spare": Findings & Pointed;
  "search.suggestions": Findings;
  "search.values": Findings;
  "study.verdict": Findings & {
    heading: string;
    tone: Tone;
    hasSolution: boolean;
    hasSeveral: boolean;
    hasAdvice: boolean;
    isPlayable: boolean;
  };
  "study.bypasses": { text: string };
  "study.rating": { text: string };
  "study.path": {
    steps: Row[];
    hasMore: boolean;
    opening: string[];
    outcome: string;
    breakIn: number | null;
    uses: number[];
  };
  "study.others": { steps: Row[] };
  "study.walk": Proof;
  "study.candidate": { name: string; links: Sight; follows: Sight };
  "study.sheet": { sheet: Sheet };
  "study.export": { text?: string; file?: string };
}
