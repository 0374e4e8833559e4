// What follows what in the open file, and how much it switches.

import { useState } from "preact/hooks";
import type { Sheet } from "../engine/calls";
import { call } from "../engine/engine";
import { NoFile, Problem } from "../parts/controls";
import { nameFor, type Opened, opened, study } from "../state/file";
import { jobs } from "../state/jobs";
import { complain, download } from "../state/page";
import { useAnswer, useStore } from "../state/store";
import { HeatMap } from "./heat-map";

function SheetTable({ title, columns, rows }: Sheet) {
  const kind = (column: number) =>
    columns[column]?.name === "meaning" ? "hint" : columns[column]?.isText ? "" : "number";
  return (
    <section class="card">
      <h3>{title}</h3>
      <div class="scrolls">
        <table aria-label={title}>
          <thead>
            <tr>
              {columns.map(({ name }, column) => (
                <th key={name} class={kind(column)}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row[0]}>
                {columns.map(({ name }, column) => (
                  <td key={name} class={kind(column)}>
                    {row[column]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Measures({ corpus }: { corpus: Opened }) {
  const { value, error } = useAnswer(() => call("measures", {}), [corpus]);
  const title = `Code-switching in ${corpus.file.name}`;
  const save = async () => download(nameFor(corpus, "report.html"), await call("report", { title }));
  return (
    <>
      <div class="row">
        <div class="grows">
          <h2>How much it switches</h2>
          <p class="hint">The report adds plots, switches in the tree, the matrix language and example trees.</p>
        </div>
        <button type="button" class="primary" onClick={() => save().catch(complain)}>
          Save the report
        </button>
      </div>
      <Problem message={error} />
      <div class="sheets">
        {value?.map((sheet) => sheet.rows.length > 0 && <SheetTable key={sheet.title} {...sheet} />)}
      </div>
    </>
  );
}

export function TableView() {
  const corpus = useStore(opened);
  const [attempt, setAttempt] = useState(0);
  const { value: counted, error } = useAnswer(() => corpus && study(corpus), [corpus, attempt]);
  const isCounting = useStore(jobs).some(({ kind }) => kind === "study");
  if (!corpus) {
    return (
      <NoFile title="See what follows what">
        A heat map of neighbouring word classes in your corpus, the words behind each cell, and the standard measures of
        code-switching.
      </NoFile>
    );
  }
  if (error) return <Problem message={error} />;
  if (counted !== corpus) {
    return (
      <div class="card empty">
        <button type="button" disabled={isCounting} onClick={() => setAttempt(attempt + 1)}>
          {isCounting ? "Counting…" : "Count the corpus"}
        </button>
      </div>
    );
  }
  return (
    <div class="view">
      <HeatMap corpus={corpus} />
      <Measures corpus={corpus} />
    </div>
  );
}
