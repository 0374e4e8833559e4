// The buttons that change the selection's bracket, tag or language.

import { Problem } from "../parts/controls";
import { accept, type Editing, redo, setLabel, setLanguage, setTag, split, unbracket, undo } from "../state/editor";
import { grammar } from "../state/grammar";
import { wordsOf } from "../state/selection";
import { useStore } from "../state/store";

const USUAL_LABELS = ["S", "NP", "PP", "VP", "ADJP", "ADVP", "SBAR"];

/** The usual ones come first, and so keep their number keys from grammar to grammar. */
export function labelsInOrder(labels: string[] = []): string[] {
  const usual = USUAL_LABELS.filter((label) => labels.includes(label));
  return [...usual, ...labels.filter((label) => !usual.includes(label) && label !== "TOP")];
}

/** The value that all of them have, if they agree. */
function shared(values: (string | null)[]): string {
  return values.every((value) => value === values[0]) ? (values[0] ?? "") : "";
}

export function Tools({ now: { post, selection, past, future, refusal } }: { now: Editing }) {
  const inUse = useStore(grammar);
  const sentence = post.sentences[selection.sentence];
  const { start, end } = wordsOf(selection);
  const words = sentence?.words.slice(start, end) ?? [];
  const phrase = sentence?.tree?.[selection.phrase ?? -1];
  const [tag, language] = [shared(words.map(({ pos }) => pos)), shared(words.map(({ lang }) => lang))];
  const otherLabel = (input: HTMLInputElement) => {
    if (input.value.trim()) setLabel(input.value.trim());
    input.value = "";
    input.blur();
  };
  return (
    <section class="card tools" aria-label="Tools">
      <Problem message={refusal} />
      <fieldset class="row" aria-label="Labels">
        <span class="caption">{phrase ? "Relabel as" : "Bracket as"}</span>
        {labelsInOrder(inUse?.labels).map((label, index) => (
          <button
            key={label}
            type="button"
            aria-label={label}
            aria-pressed={phrase?.label === label}
            onClick={() => setLabel(label)}
          >
            {label} {index < 9 && <kbd>{index + 1}</kbd>}
          </button>
        ))}
        <input
          type="text"
          aria-label="Another label"
          placeholder="Other…"
          size={6}
          onKeyDown={(event) => event.key === "Enter" && otherLabel(event.currentTarget)}
        />
      </fieldset>
      <div class="row">
        <span class="caption">Words</span>
        <select id="tag" aria-label="Tag" value={tag} onChange={(event) => setTag(event.currentTarget.value)}>
          {[...new Set([...(inUse?.tags.toSorted() ?? []), tag])].map((choice) => (
            <option key={choice} value={choice} disabled={!choice}>
              {choice || "Tag…"}
            </option>
          ))}
        </select>
        <fieldset class="switch" aria-label="Language">
          {inUse?.languages.map(({ code, colour }) => (
            <button
              key={code}
              type="button"
              class="swatch"
              style={{ "--language": colour }}
              aria-pressed={code === language}
              onClick={() => setLanguage(code)}
            >
              {code}
            </button>
          ))}
        </fieldset>
        <div class="row end">
          <button type="button" title="Delete" disabled={!selection.phrase} onClick={unbracket}>
            Unbracket
          </button>
          <button
            type="button"
            title="Start a new sentence at the selection (S)"
            disabled={start === 0}
            onClick={split}
          >
            Split
          </button>
          <button type="button" title="Z" disabled={past.length === 0} onClick={undo}>
            Undo
          </button>
          <button type="button" title="Y" disabled={future.length === 0} onClick={redo}>
            Redo
          </button>
          <button type="button" class="primary" title="Keep this post and go to the next (Enter)" onClick={accept}>
            Accept
          </button>
        </div>
      </div>
    </section>
  );
}
