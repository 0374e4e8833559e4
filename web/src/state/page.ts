// What the page as a whole shows.

import { Store } from "./store";

export const TABS = { parse: "Parse", file: "File", table: "Table", correct: "Correct" };
export type Tab = keyof typeof TABS;

const tabInAddress = () => Object.keys(TABS).find((name): name is Tab => location.hash === `#${name}`) ?? "parse";

export const tab = new Store(tabInAddress());
addEventListener("hashchange", () => {
  tab.value = tabInAddress();
});

export function show(name: Tab): void {
  location.hash = name;
  tab.value = name;
}

export const LOOKS = { tree: "Tree", heads: "Heads", boxes: "Boxes" };
export type Look = keyof typeof LOOKS;

/** Boxes wrap, so they suit a phone. */
export const look = new Store<Look>(innerWidth < 600 ? "boxes" : "tree");

/** An error that belongs to no one view. */
export const notice = new Store("");

export function complain(error: Error): void {
  notice.value = error.message;
}

/** Hands the user a file. */
export function download(name: string, ...parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
