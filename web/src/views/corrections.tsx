// The corrections so far, and the parser's score against them.

import { useEffect, useState } from "preact/hooks";
import { call } from "../engine/engine";
import { Problem } from "../parts/controls";
import { counted, shortened } from "../parts/wording";
import { type Correction, corrections, forget, saveCorrections } from "../state/corrections";
import { correct } from "../state/editor";
import { grammar } from "../state/grammar";
import { complain } from "../state/page";
import { useAnswer, useStore } from "../state/store";

const SCORES = {
  bracket_f1: "Bracket F1",
  labelled_f1: "Labelled F1",
  upos_f1: "Tag F1",
  language_accuracy: "Languages",
};
const LISTED = 8;

/** Scoring parses every correction again, so it waits for a pause in the edits. */
const PAUSE_MS = 300;

function Score({ all }: { all: Correction[] }) {
  const inUse = useStore(grammar);
  const [settled, setSettled] = useState(all);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(all), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [all]);
  const stored = settled.map(({ stored }) => stored);
  const { value, error } = useAnswer(() => inUse && call("score", { stored }), [settled, inUse]);
  return (
    <section class="card" aria-label="Score">
      <h3>The parser against your corrections</h3>
      <Problem message={error} />
      <dl class="scores">
        {Object.entries(SCORES).map(([key, title]) => (
          <div key={key}>
            <dt>{title}</dt>
            <dd>{value?.[key]?.toFixed(2) ?? "–"}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        The least certain posts score lower than a random sample would. To teach the parser, save them and run:
      </p>
      <code class="brackets">
        parirala learn corrections.conllu --from {inUse?.model?.name ?? inUse?.title} -o mine.grammar
      </code>
    </section>
  );
}

function remove(some: Correction[], what: string): void {
  if (confirm(`Delete ${what} from this browser? That can't be undone.`)) for (const { key } of some) forget(key);
}

export function Corrections() {
  const all = useStore(corrections);
  const [listed, setListed] = useState(LISTED);
  if (all.length === 0) return null;
  return (
    <div class="sheets">
      <section class="card" aria-label="Corrections">
        <div class="row">
          <h3 class="grows">{counted(all.length, "post")} checked</h3>
          <button type="button" class="quiet" onClick={() => remove(all, "all the corrections")}>
            Delete all
          </button>
          <button type="button" class="primary" onClick={() => saveCorrections().catch(complain)}>
            Save corrections
          </button>
        </div>
        <ul class="kept">
          {all
            .slice(-listed)
            .reverse()
            .map((correction) => (
              <li key={correction.key}>
                <button type="button" class="plain grows" onClick={() => correct({ stored: correction.stored })}>
                  {shortened(correction.text, 200)}
                </button>
                <button
                  type="button"
                  class="quiet"
                  aria-label="Delete"
                  onClick={() => remove([correction], "this correction")}
                >
                  ×
                </button>
              </li>
            ))}
        </ul>
        {all.length > listed && (
          <button type="button" class="quiet" onClick={() => setListed(listed + 100)}>
            Show more
          </button>
        )}
      </section>
      <Score all={all} />
    </div>
  );
}
