// Open a file, and say how to read it.

import { NoFile, Problem, pickFile } from "../parts/controls";
import { counted } from "../parts/wording";
import { type Opened, opened, openFile, refused } from "../state/file";
import { useStore } from "../state/store";
import { ReadingOptions } from "./reading";
import { Search } from "./search";

function Summary({ corpus }: { corpus: Opened }) {
  const { file, format, sentences, words, badRecords, errors, misfit } = corpus;
  return (
    <section class="card" aria-label="The open file">
      <div class="row">
        <div class="grows">
          <h2>{file.name}</h2>
          <p class="hint">
            {counted(sentences, "sentence")}, {counted(words, "word")}, read as {format}
          </p>
        </div>
        <button type="button" onClick={() => pickFile(openFile)}>
          Open a file…
        </button>
      </div>
      <Problem message={misfit ?? undefined} />
      {badRecords > 0 && (
        <details class="problem">
          <summary>{counted(badRecords, "bad record was", "bad records were")} left out</summary>
          <ul>
            {errors.map((error) => (
              <li key={error}>{error}</li>
            ))}
          </ul>
        </details>
      )}
      <ReadingOptions choice={corpus} />
    </section>
  );
}

export function FileView() {
  const [corpus, failed] = [useStore(opened), useStore(refused)];
  const dismiss = () => {
    refused.value = undefined;
  };
  return (
    <>
      {failed && (
        <section class="card" aria-label="The file that was not opened">
          <div class="row">
            <h2 class="grows">{failed.file.name} was not opened</h2>
            <button type="button" onClick={dismiss}>
              Dismiss
            </button>
          </div>
          <Problem message={failed.error} />
          <ReadingOptions choice={failed} isOpen />
        </section>
      )}
      {corpus ? (
        <>
          <Summary corpus={corpus} />
          <Search corpus={corpus} />
        </>
      ) : (
        <NoFile title="Parse a whole file">
          Plain text, CSV, Excel and JSON; CoNLL-U, Penn trees and tagged words; CHAT, ELAN, Praat and subtitles. Page
          through its trees, search them, and save them in any format.
        </NoFile>
      )}
    </>
  );
}
