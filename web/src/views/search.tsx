// Search the open file's trees, and save what is found.

import { useState } from "preact/hooks";
import { call } from "../engine/engine";
import { Problem } from "../parts/controls";
import { counted } from "../parts/wording";
import { nameFor, type Opened, type Results, saveSentences, search } from "../state/file";
import { grammar } from "../state/grammar";
import { complain, download } from "../state/page";
import { Store, useAnswer, useStore } from "../state/store";
import { Pages } from "./pages";

const PATTERNS = {
  "NP{en} > PP": "an English noun phrase right under a PP",
  "NP{switch}": "a noun phrase that holds a switch",
  "VERB{mixed}": "a verb that switches inside",
  "S <, VERB": "a clause that starts with its verb",
  "VERB <^ NP{rel obj}": "a verb that has an object",
  "NP !<< NOUN|PROPN": "a noun phrase with no noun in it",
};

const formatName = new Store("labelled");

function Save({ results }: { results: Results }) {
  const formats = useStore(grammar)?.outputFormats ?? [];
  const name = useStore(formatName);
  const format = formats.find((format) => format.name === name);
  const saveMatches = async () =>
    download(nameFor(results.corpus, "matches.csv"), await call("matches", { pattern: results.pattern }));
  return (
    <div class="row end saving">
      <select
        aria-label="Format to save in"
        title={format?.help}
        value={name}
        onChange={(event) => {
          formatName.value = event.currentTarget.value;
        }}
      >
        {formats.map(({ name, help, extension }) => (
          <option key={name} value={name} title={help}>
            {name} (.{extension})
          </option>
        ))}
      </select>
      <button type="button" onClick={() => format && saveSentences(results, format).catch(complain)}>
        Save sentences
      </button>
      {results.pattern && (
        <button type="button" title="CSV with a row for each match" onClick={() => saveMatches().catch(complain)}>
          Save matches
        </button>
      )}
    </div>
  );
}

export function Search({ corpus }: { corpus: Opened }) {
  const [typed, setTyped] = useState("");
  const [asked, setAsked] = useState({ pattern: "" });
  const { value, error } = useAnswer(() => search(corpus, asked.pattern), [corpus, asked]);
  const results = value?.corpus === corpus ? value : undefined;
  const ask = (pattern: string) => {
    setTyped(pattern);
    setAsked({ pattern: pattern.trim() });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    ask(typed);
  };
  return (
    <>
      <section class="card" aria-label="Search">
        <form class="row" onSubmit={submit}>
          <input
            type="search"
            class="grows code"
            aria-label="Pattern"
            placeholder="Pattern: NP{en} > PP"
            spellcheck={false}
            autocapitalize="off"
            value={typed}
            onInput={({ currentTarget: { value } }) => (value ? setTyped(value) : ask(""))}
          />
          <button type="submit" class="primary">
            Search
          </button>
        </form>
        <Problem message={error} />
        <details>
          <summary>Example patterns</summary>
          <ul class="patterns">
            {Object.entries(PATTERNS).map(([pattern, meaning]) => (
              <li key={pattern}>
                <button type="button" class="chip code" onClick={() => ask(pattern)}>
                  {pattern}
                </button>
                {meaning}
              </li>
            ))}
          </ul>
        </details>
      </section>
      {results && (
        <div class="row">
          <h2 aria-live="polite">
            {results.pattern && `${counted(results.matches, "match", "matches")} in `}
            {counted(results.indices.length, "sentence")}
          </h2>
          {results.indices.length > 0 && <Save results={results} />}
        </div>
      )}
      {results?.indices.length === 0 && (
        <p class="card empty">
          Nothing matches. Note that {"{en}"} asks for all of a phrase's words, and {"{has en}"} for one of them.
        </p>
      )}
      {results && results.indices.length > 0 && <Pages results={results} />}
    </>
  );
}
