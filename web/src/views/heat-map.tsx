// The adjacency table as a heat map, with the word pairs behind a cell.

import { useState } from "preact/hooks";
import type { Panel } from "../engine/calls";
import { call } from "../engine/engine";
import { Problem, Switch } from "../parts/controls";
import { counted, number } from "../parts/wording";
import { nameFor, type Opened } from "../state/file";
import { download } from "../state/page";
import { useAnswer } from "../state/store";

const MEASURES = { count: "Count", probability: "Probability", pmi: "PMI", llr: "G²" };
const TAG_SETS = { "as-given": "All tags", thesis: "Nine classes" };
const MEANINGS = {
  count: "How often the row's class is followed by the column's.",
  probability: "How likely the column's class is, after the row's.",
  pmi: "Association in bits: blue pairs are commoner than chance, and orange ones rarer.",
  llr: "The log-likelihood ratio: blue pairs are commoner than chance, and orange ones rarer.",
};
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};
const EXAMPLES = 30;

/** Two classes, such as `ADP:tl` and `NOUN:en`. */
type Cell = { left: string; right: string };

/** The arrow keys go to the nearest filled cell, so that the grid is one stop for the Tab key. */
function moveFocus(event: KeyboardEvent): void {
  const [down, across] = ARROWS[event.key] ?? [];
  const from = (event.target as Element).closest("td");
  if (down === undefined || across === undefined || !from) return;
  event.preventDefault();
  const rows = from.closest("table")?.rows;
  for (let step = 1; ; step++) {
    const cell = rows?.[(from.closest("tr")?.rowIndex ?? 0) + step * down]?.cells[from.cellIndex + step * across];
    const button = cell?.querySelector("button");
    button?.focus();
    if (button || !cell) return;
  }
}

function Grid({ panel, chosen, onChoose }: { panel: Panel; chosen?: Cell; onChoose(cell: Cell): void }) {
  const first = panel.cells.flat().find(Boolean);
  const square = (tag: string, row: number, next: string, column: number) => {
    const patch = panel.cells[row]?.[column];
    const cell = { left: `${tag}:${panel.from}`, right: `${next}:${panel.to}` };
    const isChosen = cell.left === chosen?.left && cell.right === chosen.right;
    return (
      patch && (
        <button
          type="button"
          aria-label={`${cell.left} then ${cell.right}: ${patch.text}`}
          aria-pressed={isChosen}
          tabIndex={(chosen ? isChosen : patch === first) ? 0 : -1}
          style={{ background: patch.colour, color: patch.isDark ? "white" : "black" }}
          onClick={() => onChoose(cell)}
          onKeyDown={moveFocus}
        >
          {patch.text}
        </button>
      )
    );
  };
  return (
    <div class="scrolls">
      <table class="heat" aria-label="Heat map">
        <tbody>
          <tr>
            <td />
            {panel.columns.map((tag) => (
              <th key={tag} scope="col">
                {tag}
              </th>
            ))}
          </tr>
          {panel.rows.map((tag, row) => (
            <tr key={tag}>
              <th scope="row">{tag}</th>
              {panel.columns.map((next, column) => (
                <td key={next}>{square(tag, row, next, column)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Examples({ left, right }: Cell) {
  const [most, setMost] = useState(EXAMPLES);
  const { value, error } = useAnswer(() => call("examples", { left, right, most }), [most]);
  return (
    <>
      <h3>
        {left} then {right} <span class="hint">{value && counted(value.found, "pair")}</span>
      </h3>
      <Problem message={error} />
      <ul>
        {value?.rows.map((row) => (
          <li title={row.place}>
            {row.before} <mark>{[row.left, row.between, row.right].filter(Boolean).join(" ")}</mark> {row.after}
          </li>
        ))}
      </ul>
      {value && value.found > most && (
        <button type="button" onClick={() => setMost(most + 3 * EXAMPLES)}>
          Show more
        </button>
      )}
    </>
  );
}

export function HeatMap({ corpus }: { corpus: Opened }) {
  const [measure, setMeasure] = useState<keyof typeof MEASURES>("count");
  const [tags, setTags] = useState<keyof typeof TAG_SETS>("as-given");
  const [languages, setLanguages] = useState("");
  const [cell, setCell] = useState<Cell & { within: string }>();
  const { value, error } = useAnswer(() => call("heatMap", { measure, tags }), [corpus, measure, tags]);
  const nameOf = ({ from, to }: Panel) => `${from} → ${to}`;
  const panels = value?.panels ?? [];
  const panel = panels.find((it) => nameOf(it) === languages) ?? panels.find((it) => it.from !== it.to) ?? panels[0];
  const within = `${tags} ${panel && nameOf(panel)}`;
  const chosen = cell?.within === within ? cell : undefined;
  return (
    <>
      <div class="row">
        <h2 class="grows">What follows what in {corpus.file.name}</h2>
        <Switch label="Measure" choices={MEASURES} value={measure} onChoose={setMeasure} />
        <Switch label="Tags" choices={TAG_SETS} value={tags} onChoose={setTags} />
        <button
          type="button"
          disabled={!value}
          onClick={() => value && download(nameFor(corpus, "heat-map.svg"), value.svg)}
        >
          Save as SVG
        </button>
      </div>
      <Problem message={error} />
      {panel && (
        <div class="beside">
          <section class="card">
            <fieldset class="row pairs" aria-label="Languages of the pair">
              {panels.map((other) => (
                <button
                  key={nameOf(other)}
                  type="button"
                  class="chip"
                  aria-pressed={other === panel}
                  onClick={() => setLanguages(nameOf(other))}
                >
                  {nameOf(other)} <small>{number(other.pairs)}</small>
                </button>
              ))}
            </fieldset>
            <Grid panel={panel} chosen={chosen} onChoose={(cell) => setCell({ ...cell, within })} />
            <p class="hint">
              Rows are {panel.from} words, and columns {panel.to} words. {MEANINGS[measure]}
            </p>
          </section>
          <aside class="card concordance" aria-label="Word pairs">
            {chosen ? (
              <Examples key={chosen.left + chosen.right} {...chosen} />
            ) : (
              <p class="empty">Choose a cell to see the word pairs behind it.</p>
            )}
          </aside>
        </div>
      )}
    </>
  );
}
