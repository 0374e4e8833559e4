// The editor's keys, and their list.

import { useLayoutEffect } from "preact/hooks";
import * as editor from "../state/editor";
import { grammar } from "../state/grammar";
import { downwards, extended, sideways, upwards } from "../state/selection";
import { labelsInOrder } from "./tools";

const HELP = {
  "← →": "word",
  "Shift ← →": "more words",
  "↑ ↓": "larger or smaller phrase",
  "1–9": "bracket or relabel",
  Delete: "unbracket",
  T: "tag",
  L: "language",
  S: "split",
  J: "join with the next",
  Z: "undo",
  Y: "redo",
  N: "skip",
  Enter: "accept",
};

function commandFor({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  const across = (step: 1 | -1) => () =>
    editor.select((post, from) => (shiftKey ? extended : sideways)(post, from, step));
  const history = { z: shiftKey ? editor.redo : editor.undo, y: editor.redo };
  const plain = {
    ...history,
    arrowleft: across(-1),
    arrowright: across(1),
    arrowup: () => editor.select(upwards),
    arrowdown: () => editor.select(downwards),
    delete: editor.unbracket,
    backspace: editor.unbracket,
    t: () => document.getElementById("tag")?.focus(),
    l: () => editor.cycleLanguage(grammar.value?.languages.map(({ code }) => code) ?? []),
    s: editor.split,
    j: editor.join,
    n: editor.skip,
    enter: editor.accept,
  };
  const commands: Record<string, () => void> = altKey ? {} : ctrlKey || metaKey ? history : plain;
  const label = commands === plain ? labelsInOrder(grammar.value?.labels)[Number(key) - 1] : undefined;
  return label ? () => editor.setLabel(label) : commands[key.toLowerCase()];
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (target.id === "tag" && (event.key === "Enter" || event.key === "Escape")) {
    event.preventDefault();
    target.blur();
    editor.select((_, selection) => ({ ...selection }));
    return;
  }
  const isOwnKey = target.matches(
    event.key === "Enter" ? "input, select, a, summary, button:not(.word, .phrase)" : "input, select",
  );
  const command = isOwnKey ? undefined : commandFor(event);
  if (!command) return;
  event.preventDefault();
  // A held Enter would vouch for posts that nobody has read.
  if (!(event.repeat && event.key === "Enter")) command();
}

/** The keys work for as long as this is shown. */
export function Keys() {
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      <p class="hint for-touch">Tap a word, and then another to select a run. Tap a label to select its phrase.</p>
      <ul class="keys hint" aria-label="Keys">
        <li>Drag across words, or click a label.</li>
        {Object.entries(HELP).map(([key, meaning]) => (
          <li key={key}>
            <kbd>{key}</kbd> {meaning}
          </li>
        ))}
      </ul>
    </>
  );
}
