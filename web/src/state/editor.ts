// The post that is being corrected, and the commands on it.

import type { Edit, Post, PostSource } from "../engine/calls";
import { call } from "../engine/engine";
import { correctionOf, corrections, forget, keep } from "./corrections";
import { type Opened, opened } from "./file";
import { complain, show } from "./page";
import { phraseAt, type Selection, wordAt, wordsOf } from "./selection";
import { Store } from "./store";

interface Moment {
  post: Post;
  selection: Selection;
}

export interface Editing extends Moment {
  /** A moment is `isKept` if the post was among the corrections then. */
  past: (Moment & { isKept: boolean })[];
  future: Editing["past"];
  /** Its place in the open file's queue, from 0, or -1. */
  rank: number;
  queueLength: number;
  /** Why the latest command was refused. */
  refusal?: string;
}

export const editing = new Store<Editing | undefined>(undefined);

let queue: { of?: Opened; posts: [key: string, sentence: number][] } = { posts: [] };
let latest = Promise.resolve();

/** Each command waits for the one before, so that fast typing acts on the tree that it was meant for. */
function inTurn(command: () => Promise<void> | void): void {
  latest = latest.then(command).catch(complain);
}

function change(command: (now: Editing) => Promise<Partial<Editing>> | Partial<Editing>): void {
  inTurn(async () => {
    const now = editing.value;
    if (!now) return;
    try {
      editing.value = { ...now, refusal: undefined, ...(await command(now)) };
    } catch (error) {
      editing.value = { ...now, refusal: (error as Error).message };
    }
  });
}

async function updateQueue(): Promise<void> {
  const of = opened.value;
  if (queue.of !== of) queue = { of, posts: of ? await call("queue", {}) : [] };
}

/** A post that has been corrected comes as it was left. */
async function begin(of: PostSource): Promise<void> {
  const parsed = await call("post", { of });
  const stored = correctionOf(parsed.key)?.stored;
  const post = stored ? await call("post", { of: { stored } }) : parsed;
  const rank = queue.posts.findIndex(([key]) => key === post.key);
  editing.value = { post, selection: wordAt(0, 0), past: [], future: [], rank, queueLength: queue.posts.length };
}

/** Begins the first unchecked post after this rank, going round to those that were skipped. */
async function advance(rank: number): Promise<void> {
  const checked = new Set(corrections.value.map(({ key }) => key));
  const isDue = ([key]: [string, number]) => !checked.has(key);
  const next = queue.posts.slice(rank + 1).find(isDue) ?? queue.posts.find(isDue);
  if (next) await begin({ sentence: next[1] });
  else editing.value = undefined;
}

/** Starts on the open file, unless that is under way. */
export function resume(): void {
  inTurn(async () => {
    if (!opened.value || (editing.value && queue.of === opened.value)) return;
    await updateQueue();
    await advance(-1);
  });
}

export function correct(source: PostSource): void {
  inTurn(async () => {
    await updateQueue();
    await begin(source);
    show("correct");
    scrollTo(0, 0);
  });
}

export function skip(): void {
  inTurn(async () => {
    await updateQueue();
    await advance(editing.value?.rank ?? -1);
  });
}

export function accept(): void {
  inTurn(() => editing.value && keep(editing.value.post));
  skip();
}

export function select(move: (post: Post, selection: Selection) => Selection): void {
  change(({ post, selection }) => ({ selection: move(post, selection) }));
}

function momentOf({ post, selection }: Editing): Editing["past"][number] {
  return { post, selection, isKept: correctionOf(post.key) !== undefined };
}

function selectionAfter(edit: Edit, post: Post, { phrase, ...words }: Selection): Selection {
  switch (edit.kind) {
    case "bracket": {
      const { start, end } = edit.words;
      const tree = post.sentences[words.sentence]?.tree ?? [];
      const made = tree.findIndex(({ span, label }) => span[0] === start && span[1] === end && label === edit.label);
      return phraseAt(post, words.sentence, made);
    }
    case "split":
      return wordAt(words.sentence + 1, 0);
    case "unbracket":
    case "join":
      return words;
    default:
      return { ...words, phrase };
  }
}

/** Every edit is kept at once. */
function apply(editFor: (selection: Selection, post: Post) => Edit): void {
  change(async (now) => {
    const edit = editFor(now.selection, now.post);
    const post = await call("edit", { stored: now.post.stored, sentence: now.selection.sentence, edit });
    const past = [...now.past, momentOf(now)];
    keep(post);
    return { post, selection: selectionAfter(edit, post, now.selection), past, future: [] };
  });
}

/** Relabels the selected phrase, or makes a phrase of the selected words. */
export function setLabel(label: string): void {
  apply(({ phrase, ...words }) =>
    phrase === undefined ? { kind: "bracket", words: wordsOf(words), label } : { kind: "label", phrase, label },
  );
}

export function unbracket(): void {
  apply(({ phrase }) => {
    if (phrase === undefined) throw new Error("select the phrase to remove: click its label, or press ↑");
    return { kind: "unbracket", phrase };
  });
}

export function setTag(tag: string): void {
  apply((selection) => ({ kind: "tag", words: wordsOf(selection), tag }));
}

export function setLanguage(language: string): void {
  apply((selection) => ({ kind: "language", words: wordsOf(selection), language }));
}

/** Gives the selected words the language that follows theirs among `codes`. */
export function cycleLanguage(codes: string[]): void {
  apply((selection, post) => {
    const present = post.sentences[selection.sentence]?.words[selection.focus]?.lang ?? "";
    const language = codes[(codes.indexOf(present) + 1) % codes.length] ?? present;
    return { kind: "language", words: wordsOf(selection), language };
  });
}

export function split(): void {
  apply((selection) => ({ kind: "split", word: wordsOf(selection).start }));
}

export function join(): void {
  apply(() => ({ kind: "join" }));
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  change((now) => {
    const moment = now[from].at(-1);
    if (!moment) return {};
    const moved = { [from]: now[from].slice(0, -1), [to]: [...now[to], momentOf(now)] };
    if (moment.isKept) keep(moment.post);
    else forget(moment.post.key);
    return { post: moment.post, selection: moment.selection, ...moved };
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
