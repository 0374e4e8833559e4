// The trees that were found, a page at a time.

import { useRef, useState } from "preact/hooks";
import type { Found } from "../engine/calls";
import { call } from "../engine/engine";
import { Legend, LookSwitch, Problem } from "../parts/controls";
import { number, shortened } from "../parts/wording";
import { correct } from "../state/editor";
import type { Results } from "../state/file";
import { useAnswer } from "../state/store";
import { Tree } from "../tree/tree";

const PAGE = 10;
const MOST_COLUMNS = 5;

function Card({ index, sentence, matches }: Found) {
  const columns = Object.entries(sentence.columns ?? {}).filter(([, value]) => value !== null && value !== "");
  const shown = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  const facts = columns.slice(0, MOST_COLUMNS).map(([name, value]) => shortened(`${name}: ${shown(value)}`, 40));
  return (
    <article class="card">
      <div class="row top">
        <div class="grows">
          <p class="typed">{shortened(sentence.text, 600)}</p>
          <p class="hint">{[`line ${sentence.line}`, ...facts].join(" · ")}</p>
        </div>
        <button type="button" class="quiet" onClick={() => correct({ sentence: index })}>
          Correct
        </button>
      </div>
      <Tree
        sentence={sentence}
        markWord={(word) => matches.some(({ words }) => words.start <= word && word < words.end) && "match"}
        markPhrase={(phrase) => matches.some((match) => match.phrase === phrase) && "match"}
      />
    </article>
  );
}

function Pager({ page, count, onTurn }: { page: number; count: number; onTurn(page: number): void }) {
  const turn = (to: number) => onTurn(Math.max(0, Math.min(count - 1, Math.trunc(to) || 0)));
  return (
    <div class="row end pager">
      <button type="button" aria-label="Previous page" disabled={page === 0} onClick={() => turn(page - 1)}>
        ←
      </button>
      <input
        type="number"
        aria-label="Page"
        min={1}
        max={count}
        value={page + 1}
        onChange={(event) => turn(event.currentTarget.valueAsNumber - 1)}
      />
      <span class="hint">of {number(count)}</span>
      <button type="button" aria-label="Next page" disabled={page === count - 1} onClick={() => turn(page + 1)}>
        →
      </button>
    </div>
  );
}

export function Pages({ results }: { results: Results }) {
  const [turned, setTurned] = useState({ results, page: 0 });
  const page = turned.results === results ? turned.page : 0;
  const top = useRef<HTMLDivElement>(null);
  const indices = results.indices.slice(page * PAGE, (page + 1) * PAGE);
  const { value, error } = useAnswer(() => call("sentences", { indices, pattern: results.pattern }), [results, page]);
  const turn = (page: number) => {
    setTurned({ results, page });
    top.current?.scrollIntoView({ block: "nearest" });
  };
  const count = Math.ceil(results.indices.length / PAGE);
  const pager = count > 1 && <Pager page={page} count={count} onTurn={turn} />;
  return (
    <>
      <div class="row" ref={top}>
        <LookSwitch />
        <Legend />
        {pager}
      </div>
      <Problem message={error} />
      {value?.map((found) => (
        <Card key={found.index} {...found} />
      ))}
      {pager}
    </>
  );
}
