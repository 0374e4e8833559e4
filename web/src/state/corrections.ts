// The user's corrections. Each has its own entry in the browser's storage, so two tabs can't overwrite each other's.

import type { Post } from "../engine/calls";
import { call } from "../engine/engine";
import { download, notice } from "./page";
import { Store } from "./store";

const PREFIX = "parirala.correction.";

export interface Correction {
  key: string;
  stored: string;
  text: string;
  /** When it was first made. */
  time: number;
}

/** The oldest first. */
export const corrections = new Store<Correction[]>([]);

function hold(key: string, correction?: Correction): void {
  const others = corrections.value.filter((other) => other.key !== key);
  corrections.value = correction ? [...others, correction].sort((a, b) => a.time - b.time) : others;
}

function read(name: string): Correction | undefined {
  try {
    const entry = JSON.parse(localStorage.getItem(name) ?? "null");
    if (entry === null || (typeof entry.stored === "string" && typeof entry.text === "string"))
      return entry ?? undefined;
  } catch {
    // It is told below, and left as it is.
  }
  notice.value = "A stored correction is damaged, and is left out.";
  return undefined;
}

export function restoreCorrections(): void {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    corrections.value = names.flatMap((name) => read(name) ?? []).sort((a, b) => a.time - b.time);
  } catch {
    // The user hears that storage is blocked with the first correction.
  }
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) hold(key.slice(PREFIX.length), read(key));
  });
}

export function correctionOf(key: string): Correction | undefined {
  return corrections.value.find((correction) => correction.key === key);
}

export function keep({ key, stored, sentences }: Post): void {
  const text = sentences.map((sentence) => sentence.text).join(" ");
  const correction = { key, stored, text, time: correctionOf(key)?.time ?? Date.now() };
  hold(key, correction);
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(correction));
  } catch {
    notice.value = "The browser's storage is full or blocked. Save your corrections before you close this page.";
  }
}

export function forget(key: string): void {
  hold(key);
  localStorage.removeItem(PREFIX + key);
}

export async function saveCorrections(): Promise<void> {
  download("corrections.conllu", await call("corrections", { stored: corrections.value.map(({ stored }) => stored) }));
}
