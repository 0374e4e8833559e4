// Where the parts of a tree go, in ems, so that the style sheet can scale it to fit.

import type { Phrase, Sentence, Word } from "../engine/calls";

/** These match the sizes in styles/tree.css. */
const LEVEL = 2.75;
const LABEL_HEIGHT = 1.5;
const WORD_HEIGHT = 4;
const GAP = 0.4;
const ARC_LEVEL = 1.25;
const BEND = 0.45;

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** The middle of each node's top edge. */
  words: Point[];
  phrases: Point[];
  /** One for each child, as an SVG path. Those to heads come last, to be drawn on top. */
  branches: { parent: number; path: string; isHead: boolean }[];
  arcs: (Point & { path: string; relation: string })[];
}

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text: string | null | undefined, size: number): number {
  if (!ruler || !text) return 0;
  ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
  return (ruler.measureText(text).width / 100) * size;
}

/** A label is centred between its first and last word, so it touches no neighbour if both are as wide as it is. */
function columnWidths({ words, tree }: Sentence, hasArcs: boolean): number[] {
  const relation = (word: Word) => (hasArcs && word.relation !== "punct" ? textWidth(word.relation, 0.7) + 0.8 : 0);
  const widths = words.map((word) =>
    Math.max(textWidth(word.form, 0.97) + 1, textWidth(word.pos, 0.7), textWidth(word.lang, 0.7), relation(word)),
  );
  for (const { span, label, confidence } of tree ?? []) {
    const width = textWidth(label, 0.8) + (confidence === null ? 0.8 : 2.2);
    for (const edge of [span[0], span[1] - 1]) widths[edge] = Math.max(widths[edge] ?? 0, width);
  }
  return widths;
}

export type Child = { word: number; phrase?: undefined } | { phrase: number; word?: undefined };

/** The children of each phrase, in order. */
export function childrenOf(tree: Phrase[]): Child[][] {
  return tree.map(({ span: [start, end] }, parent) => {
    const children: Child[] = [];
    for (let word = start; word < end; word++) {
      const phrase = tree.findIndex((other) => other.parent === parent && other.span[0] === word);
      children.push(phrase < 0 ? { word } : { phrase });
      word = (tree[phrase]?.span[1] ?? word + 1) - 1;
    }
    return children;
  });
}

/** Down from a label, along, and round a corner to a child. */
function branch(from: Point, to: Point): string {
  const [foot, bar] = [from.y + LABEL_HEIGHT, from.y + LABEL_HEIGHT + 0.5];
  const bend = Math.sign(to.x - from.x) * Math.min(BEND, Math.abs(to.x - from.x));
  return `M${from.x} ${foot}V${bar}H${to.x - bend}Q${to.x} ${bar} ${to.x} ${bar + BEND}V${to.y}`;
}

/** Arrows under the words, from each head to its dependents. Those to punctuation would only be clutter. */
function arcsUnder(words: Word[], xs: number[], top: number): Layout["arcs"] {
  const links = words.flatMap(({ head, relation = "" }, word) =>
    typeof head === "number" && relation !== "punct"
      ? [{ head, word, relation, start: Math.min(head, word), end: Math.max(head, word), level: 1 }]
      : [],
  );
  links.sort((a, b) => a.end - a.start - (b.end - b.start));
  return links.map((link, index) => {
    const under = links.slice(0, index).filter(({ start, end }) => start < link.end && link.start < end);
    link.level += Math.max(0, ...under.map(({ level }) => level));
    const side = Math.sign(link.word - link.head);
    const [from, to, y] = [(xs[link.head] ?? 0) + side * 0.4, xs[link.word] ?? 0, top + link.level * ARC_LEVEL];
    const bend = side * BEND;
    const line = `M${from} ${top}V${y - BEND}Q${from} ${y} ${from + bend} ${y}H${to - bend}Q${to} ${y} ${to} ${y - BEND}`;
    return { x: (from + to) / 2, y, relation: link.relation, path: `${line}V${top}m-.2 .3l.2 -.3l.2 .3` };
  });
}

export function layOut(sentence: Sentence, hasArcs: boolean): Layout {
  let width = 0;
  const words = columnWidths(sentence, hasArcs).map((own) => {
    width += own + GAP;
    return { x: width - (own + GAP) / 2, y: 0 };
  });
  const children = childrenOf(sentence.tree ?? []);
  const phrases = children.map(() => ({ x: 0, y: 0 }));
  const pointOf = ({ word, phrase }: Child) => (word === undefined ? phrases[phrase] : words[word]) ?? { x: 0, y: 0 };
  for (const [phrase, own] of [...children.entries()].reverse()) {
    const xs = own.map((child) => pointOf(child).x);
    const y = Math.min(...own.map((child) => pointOf(child).y)) - LEVEL;
    const middle = (Math.min(...xs) + Math.max(...xs)) / 2;
    // A label that is almost over a child goes right over it, which saves the branch a kink.
    phrases[phrase] = { x: xs.slice(1, -1).find((x) => Math.abs(x - middle) < 1.2) ?? middle, y };
  }
  const rise = -(phrases[0]?.y ?? 0);
  for (const point of [...words, ...phrases]) point.y += rise;
  const branches = children.flatMap((own, parent) =>
    own.map((child) => ({
      parent,
      path: branch(pointOf({ phrase: parent }), pointOf(child)),
      isHead: (child.word ?? sentence.heads[child.phrase]) === sentence.heads[parent],
    })),
  );
  branches.sort((a, b) => Number(a.isHead) - Number(b.isHead));
  const xs = words.map(({ x }) => x);
  const arcs = hasArcs ? arcsUnder(sentence.words, xs, rise + WORD_HEIGHT + 0.1) : [];
  return {
    width,
    height: Math.max(rise + WORD_HEIGHT, ...arcs.map(({ y }) => y + 0.6)),
    words,
    phrases,
    branches,
    arcs,
  };
}
