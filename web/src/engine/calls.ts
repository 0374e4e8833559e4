// What the engine can be asked, and what it answers. The other side is engine/src/request.rs and views.rs.

export interface Span {
  start: number;
  end: number;
}

export interface Word {
  form: string;
  lang: string | null;
  pos: string | null;
  lemma?: string;
  head?: number | null;
  relation?: string;
}

export interface Phrase {
  label: string | null;
  span: [number, number];
  parent: number | null;
  confidence: number | null;
}

export interface Sentence {
  text: string;
  line: number | null;
  columns?: Record<string, unknown>;
  words: Word[];
  /** Parents come before their children. */
  tree: Phrase[] | null;
  /** One for each word. */
  colours: string[];
  /** The head word of each phrase. */
  heads: number[];
  brackets: string;
}

export interface Merge {
  left: Span;
  right: Span;
  outcome: string;
  classes: string;
  count: number;
  strength: number;
}

export interface OutputFormat {
  name: string;
  help: string;
  extension: string;
}

export interface Grammar {
  languages: { code: string; colour: string }[];
  tags: string[];
  labels: string[];
  licence: string | null;
  card: string;
  inputFormats: string[];
  outputFormats: OutputFormat[];
}

/** How to read a file. An empty field leaves the choice to the engine. */
export interface Reading {
  format: string;
  column: string;
  sheet: string;
  tiers: string;
  encoding: string;
  noHeader: boolean;
  onePerLine: boolean;
  reparse: boolean;
}

export interface Corpus {
  format: string;
  /** Its sentences and its blank records. Indices run up to this. */
  length: number;
  sentences: number;
  words: number;
  badRecords: number;
  errors: string[];
  /** Why the grammar doesn't suit it, if it doesn't. */
  misfit: string | null;
}

export interface Found {
  index: number;
  sentence: Sentence;
  matches: { words: Span; phrase: number | null }[];
}

export interface Panel {
  from: string;
  to: string;
  pairs: number;
  rows: string[];
  columns: string[];
  cells: ({ text: string; colour: string; isDark: boolean } | null)[][];
}

export type Example = Record<"place" | "before" | "left" | "between" | "right" | "after", string>;

export interface Sheet {
  title: string;
  columns: { name: string; isText: boolean }[];
  rows: string[][];
}

export interface Post {
  key: string;
  /** What the engine needs to have it back. */
  stored: string;
  sentences: Sentence[];
}

export type PostSource = { sentence: number } | { text: string } | { stored: string };

export type Edit =
  | { kind: "bracket"; words: Span; label: string }
  | { kind: "unbracket"; phrase: number }
  | { kind: "label"; phrase: number; label: string }
  | { kind: "tag"; words: Span; tag: string }
  | { kind: "language"; words: Span; language: string }
  | { kind: "split"; word: number }
  | { kind: "join" };

export interface Calls {
  /** Parses with the grammar in the file from now on. */
  grammar(_: { file: Blob }): Grammar;
  parse(_: { text: string }): { sentence: Sentence; merges: Merge[] }[];
  columns(_: { file: Blob; name: string; reading: Reading }): string[];
  /** Starts on a file. The one before stays open until `load` gives the new corpus. */
  open(_: { file: Blob; name: string; reading: Reading }): null;
  load(_: object): { share: number | null; words: number } | { corpus: Corpus };
  abandon(_: object): null;
  /** The sentences of one slice that match, or with no pattern all of them. */
  find(_: { pattern: string; from: number }): { indices: number[]; matches: number; next: number };
  sentences(_: { indices: number[]; pattern: string }): Found[];
  /** One piece of a file of sentences, and why any were left out. */
  write(_: { format: string; indices: number[]; first: boolean; last: boolean }): { text: string; errors: string[] };
  /** CSV with a row for each match. */
  matches(_: { pattern: string }): string;
  /** Counts one slice for `heatMap`, `measures` and `report`, and gives the start of the next. */
  study(_: { from: number }): number;
  heatMap(_: { measure: string; tags: string }): { panels: Panel[]; svg: string };
  examples(_: { left: string; right: string; most: number }): { found: number; rows: Example[] };
  measures(_: object): Sheet[];
  report(_: { title: string }): string;
  /** The key and first sentence of each post, least certain first. */
  queue(_: object): [string, number][];
  post(_: { of: PostSource }): Post;
  edit(_: { stored: string; sentence: number; edit: Edit }): Post;
  /** What `parirala score --format json` gives for the file of these posts. */
  score(_: { stored: string[] }): Record<string, number | null>;
  /** That file. */
  corrections(_: { stored: string[] }): string;
}
