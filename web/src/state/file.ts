// The file that is open, and the work on it.

import type { Corpus, OutputFormat, Reading } from "../engine/calls";
import { call, engineEvents } from "../engine/engine";
import { counted } from "../parts/wording";
import { cancel, inSlices, type Progress, runJob } from "./jobs";
import { download, notice, show } from "./page";
import { Store } from "./store";

const MOST_MEGABYTES = 100;
const SENTENCES_A_WRITE = 1000;

const AUTOMATIC: Reading = {
  format: "",
  column: "",
  sheet: "",
  tiers: "",
  encoding: "",
  noHeader: false,
  onePerLine: false,
  reparse: false,
};

export interface Choice {
  file: File;
  reading: Reading;
  columns: string[];
}

export type Opened = Choice & Corpus;

export const opened = new Store<Opened | undefined>(undefined);

/** The latest file, if it could not be read. The one before is then still open. */
export const refused = new Store<(Choice & { error: string }) | undefined>(undefined);

/** The file that is being read. */
let pending: Choice | undefined;

engineEvents.addEventListener("restart", () => {
  opened.value = undefined;
});

export function checkSize(file: File): void {
  if (file.size <= MOST_MEGABYTES * 1e6) return;
  throw new Error(`${file.name}: it is over ${MOST_MEGABYTES} MB, which is the page's limit; use the command line`);
}

async function load({ file, reading }: Choice, progress: Progress): Promise<Corpus> {
  await call("open", { file, name: file.name, reading });
  try {
    progress();
    for (;;) {
      const step = await call("load", {});
      if ("corpus" in step) return step.corpus;
      progress(step.share && step.share < 1 ? step.share : undefined, counted(step.words, "word"));
    }
  } catch (error) {
    void call("abandon", {});
    throw error;
  }
}

export async function openFile(file: File, reading = AUTOMATIC): Promise<void> {
  const choice: Choice = { file, reading, columns: [] };
  pending = choice;
  try {
    await runJob("open", `Parsing ${file.name}`, async (progress) => {
      checkSize(file);
      choice.columns = await call("columns", { file, name: file.name, reading });
      progress();
      const corpus = await load(choice, progress);
      cancel("search", "save", "study");
      refused.value = undefined;
      opened.value = { ...choice, ...corpus };
    });
  } catch (error) {
    refused.value = { ...choice, error: (error as Error).message };
    show("file");
  } finally {
    if (pending === choice) pending = undefined;
  }
}

/** Reads the latest file once more, as another grammar needs. */
export async function reopen(): Promise<void> {
  const latest = pending ?? opened.value ?? refused.value;
  if (latest) await openFile(latest.file, latest.reading);
}

export function openSample(): Promise<void> {
  return openFile(new File([SAMPLE], "taglish-sample.txt"));
}

export interface Results {
  corpus: Opened;
  pattern: string;
  indices: number[];
  matches: number;
}

export function search(corpus: Opened, pattern: string): Promise<Results | undefined> {
  return runJob("search", "Searching", async (progress) => {
    const results: Results = { corpus, pattern, indices: [], matches: 0 };
    await inSlices(corpus.length, progress, async (from) => {
      const { indices, matches, next } = await call("find", { pattern, from });
      results.indices.push(...indices);
      results.matches += matches;
      return next;
    });
    return results;
  });
}

/** A name for something made from the file, which is never the file's own. */
export function nameFor(corpus: Opened, ending: string): string {
  return `${corpus.file.name.replace(/\.[^.]*(\.gz)?$/, "")}-${ending}`;
}

/** With no pattern, blank records are written too, so that the lines of the two files still pair up. */
export async function saveSentences({ corpus, pattern, indices }: Results, format: OutputFormat): Promise<void> {
  const all = pattern ? indices : Array.from({ length: corpus.length }, (_, index) => index);
  await runJob("save", `Saving as ${format.name}`, async (progress) => {
    const parts: Blob[] = [];
    const faults: string[] = [];
    await inSlices(all.length, progress, async (from) => {
      const next = Math.min(from + SENTENCES_A_WRITE, all.length);
      const piece = { indices: all.slice(from, next), first: from === 0, last: next === all.length };
      const { text, errors } = await call("write", { format: format.name, ...piece });
      parts.push(new Blob([text]));
      faults.push(...errors);
      return next;
    });
    if (faults.length > 0) notice.value = `${counted(faults.length, "sentence")} could not be saved: ${faults[0]}`;
    if (faults.length < all.length) download(nameFor(corpus, `parsed.${format.extension}`), ...parts);
  });
}

/** Counts the corpus for its table, measures and report. */
export function study(corpus: Opened): Promise<Opened | undefined> {
  return runJob("study", "Counting", async (progress) => {
    await inSlices(corpus.length, progress, (from) => call("study", { from }));
    return corpus;
  });
}
