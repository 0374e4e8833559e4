// The settings for reading a file. Each change reads it again.

import type { Reading } from "../engine/calls";
import { type Choice, openFile } from "../state/file";
import { grammar } from "../state/grammar";
import { useStore } from "../state/store";

const ENCODINGS = ["utf-8", "windows-1252", "macintosh", "utf-16le", "utf-16be"];
const FLAGS = {
  noHeader: "No header row",
  onePerLine: "Each line or row is one sentence",
  reparse: "Replace the file's own trees",
} as const;

export function ReadingOptions({ choice, isOpen }: { choice: Choice; isOpen?: boolean }) {
  const { file, reading, columns } = choice;
  const formats = useStore(grammar)?.inputFormats ?? [];
  const set = (change: Partial<Reading>) => openFile(file, { ...reading, ...change });
  const list = (field: "column" | "format" | "encoding", title: string, values: string[]) => (
    <label class="field">
      <span>{title}</span>
      <select
        aria-label={title}
        value={reading[field]}
        onChange={(event) => set({ [field]: event.currentTarget.value })}
      >
        <option value="">Automatic</option>
        {values.map((value) => (
          <option key={value} value={value}>
            {value}
          </option>
        ))}
      </select>
    </label>
  );
  const box = (field: "sheet" | "tiers", title: string) => (
    <label class="field">
      <span>{title}</span>
      <input
        type="text"
        placeholder="Automatic"
        value={reading[field]}
        onChange={(event) => set({ [field]: event.currentTarget.value })}
      />
    </label>
  );
  // Whether there is a header decides the columns' names.
  const flag = (name: string, value: boolean) => set({ [name]: value, ...(name === "noHeader" && { column: "" }) });
  return (
    <>
      {columns.length > 0 && <div class="row">{list("column", "Column of texts", columns)}</div>}
      <details open={isOpen}>
        <summary>How to read it</summary>
        <div class="row">
          {list("format", "Format", formats)}
          {list("encoding", "Encoding", ENCODINGS)}
          {box("sheet", "Sheet")}
          {box("tiers", "Tiers")}
        </div>
        <div class="row">
          {(Object.keys(FLAGS) as (keyof typeof FLAGS)[]).map((name) => (
            <label key={name} class="flag">
              <input
                type="checkbox"
                checked={reading[name]}
                onChange={(event) => flag(name, event.currentTarget.checked)}
              />
              {FLAGS[name]}
            </label>
          ))}
        </div>
      </details>
    </>
  );
}
