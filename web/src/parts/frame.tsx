// The header and the footer.

import MODELS from "../models.json";
import { corrections } from "../state/corrections";
import { awaited, chooseModel, grammar, openGrammar } from "../state/grammar";
import { TABS, tab } from "../state/page";
import { useStore } from "../state/store";
import { pickFile } from "./controls";

const OPEN = "Open a grammar file…";

function GrammarChoice() {
  const [inUse, coming] = [useStore(grammar), useStore(awaited)];
  const chosen = (coming ?? inUse)?.title ?? "None";
  const choose = (select: HTMLSelectElement) => {
    const model = MODELS.find(({ title }) => title === select.value);
    if (model) void chooseModel(model);
    else if (select.value === OPEN) pickFile(openGrammar);
    select.value = chosen;
  };
  return (
    <label class="grammar">
      <span>{coming ? "Loading…" : "Grammar"}</span>
      <select aria-label="Grammar" value={chosen} onChange={(event) => choose(event.currentTarget)}>
        {[...new Set([...MODELS.map(({ title }) => title), chosen, OPEN])].map((title) => (
          <option key={title} value={title}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Header() {
  const [current, count] = [useStore(tab), useStore(corrections).length];
  return (
    <header>
      <h1>
        <span aria-hidden="true">[</span>parirala<span aria-hidden="true">]</span>
      </h1>
      <nav aria-label="Views">
        {Object.entries(TABS).map(([name, title]) => (
          <a key={name} href={`#${name}`} aria-current={name === current ? "page" : undefined}>
            {title}
            {name === "correct" && count > 0 && <span class="badge">{count}</span>}
          </a>
        ))}
      </nav>
      <GrammarChoice />
    </header>
  );
}

export function Footer() {
  const inUse = useStore(grammar);
  return (
    <footer>
      <p>
        <b>Your text never leaves this machine.</b> Once it has loaded, this page makes no request, except to fetch a
        model that you choose.
      </p>
      {inUse && (
        <details>
          <summary>
            About the grammar: {inUse.title}
            {inUse.licence && `, ${inUse.licence}`}
          </summary>
          <pre>{inUse.card}</pre>
        </details>
      )}
    </footer>
  );
}
