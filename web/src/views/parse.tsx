// Type a text, and see its trees.

import { useState } from "preact/hooks";
import { call } from "../engine/engine";
import { Legend, LookSwitch, Problem } from "../parts/controls";
import { correct } from "../state/editor";
import { awaited, grammar } from "../state/grammar";
import { useAnswer, useStore } from "../state/store";
import { Explained } from "./merges";

const MOST_CHARACTERS = 3000;

export function ParseView() {
  const [inUse, coming] = [useStore(grammar), useStore(awaited)];
  const [typed, setTyped] = useState<string>();
  const examples = inUse?.model?.examples ?? [];
  const text = typed ?? examples[0] ?? "";
  const isTooLong = text.length > MOST_CHARACTERS;
  const { value, error } = useAnswer(() => (inUse && !isTooLong ? call("parse", { text }) : undefined), [text, inUse]);
  return (
    <>
      <section class="card prompt">
        <label for="text">Type or paste a sentence, in either language or both</label>
        <textarea
          id="text"
          rows={2}
          spellcheck={false}
          value={text}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <div class="row examples">
          {examples.length > 0 && <span class="hint">Try</span>}
          {examples.slice(1).map((example) => (
            <button key={example} type="button" class="chip" onClick={() => setTyped(example)}>
              {example}
            </button>
          ))}
        </div>
      </section>
      <Problem message={isTooLong ? "That is too long to draw at once. Open it as a file instead." : error} />
      {!inUse && coming && <p class="card empty">Loading the {coming.title} model…</p>}
      {value?.length === 0 && <p class="card empty">The tree appears here as you type.</p>}
      {value && value.length > 0 && (
        <div class="row">
          <LookSwitch />
          <Legend />
          <button type="button" class="end" onClick={() => correct({ text })}>
            Correct this
          </button>
        </div>
      )}
      {value?.map(({ sentence, merges }, index) => (
        <Explained key={`${index} ${sentence.brackets}`} sentence={sentence} merges={merges} />
      ))}
      {value?.[0]?.sentence.tree && (
        <p class="hint">
          The number by a label is the parser's confidence in that phrase, in per cent; amber marks a doubtful one. In a
          tree, the dark branch leads to each phrase's head word.
        </p>
      )}
    </>
  );
}
