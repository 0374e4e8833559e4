// A tree, and the merges that made it, one at a time.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Merge, Sentence, Span } from "../engine/calls";
import { counted, number } from "../parts/wording";
import type { Drawing } from "../tree/nodes";
import { Tree } from "../tree/tree";

interface Props {
  sentence: Sentence;
  merges: Merge[];
}

/** Shows the tree as it stood after so many merges. */
function marksAfter({ sentence, merges }: Props, count: number): Partial<Drawing> {
  const holds = (span: Span | undefined, word: number) => span !== undefined && span.start <= word && word < span.end;
  const made = merges.slice(0, count);
  const latest = made.at(-1);
  return {
    markWord: (word) => (holds(latest?.left, word) ? "left" : holds(latest?.right, word) && "right"),
    markPhrase: (phrase) => {
      const [start, end] = sentence.tree?.[phrase]?.span ?? [0, 0];
      const isBuilt = end - start === 1 || made.some(({ left, right }) => left.start <= start && end <= right.end);
      return count < merges.length && !isBuilt && "unbuilt";
    },
  };
}

function MergeTable({ sentence, merges, step, onStep }: Props & { step: number; onStep(step: number): void }) {
  const words = ({ start, end }: Span) => {
    const forms = sentence.words.slice(start, end).map(({ form }) => form);
    return (forms.length > 5 ? [...forms.slice(0, 2), "…", ...forms.slice(-2)] : forms).join(" ");
  };
  return (
    <div class="scrolls">
      <table class="merges">
        <thead>
          <tr>
            <th>Merge</th>
            <th>Makes</th>
            <th>Classes that meet</th>
            <th class="number">Table's count</th>
            <th class="number">Strength</th>
          </tr>
        </thead>
        <tbody>
          {merges.map((merge, index) => (
            <tr key={merge.right.start} aria-current={index + 1 === step ? "step" : undefined}>
              <td>
                <button type="button" class="plain" onClick={() => onStep(index + 1)}>
                  <span class="hint">{index + 1}</span> <bdi class="left">{words(merge.left)}</bdi> +{" "}
                  <bdi class="right">{words(merge.right)}</bdi>
                </button>
              </td>
              <td>{merge.outcome}</td>
              <td>{merge.classes}</td>
              <td class="number">{number(merge.count)}</td>
              <td class="number">{merge.strength.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Explained(props: Props) {
  const { sentence, merges } = props;
  const [step, setStep] = useState<number>();
  const go = (to: number) => setStep(Math.max(1, Math.min(merges.length, to)));
  const card = useRef<HTMLElement>(null);
  // Only sideways, for the stepper must stay under the pointer.
  useLayoutEffect(() => {
    const [tree, word] = [
      card.current?.querySelector(".tree"),
      card.current?.querySelector<HTMLElement>(".word.right"),
    ];
    if (tree && word) tree.scrollLeft = word.offsetLeft - tree.clientWidth / 2;
  }, [step]);
  return (
    <article class="card" ref={card}>
      <Tree sentence={sentence} {...(step === undefined ? {} : marksAfter(props, step))} />
      {sentence.brackets && <code class="brackets">{sentence.brackets}</code>}
      {merges.length > 0 && (
        <details onToggle={(event) => setStep(event.currentTarget.open ? 1 : undefined)}>
          <summary>Step through the {counted(merges.length, "merge")}</summary>
          {step !== undefined && (
            <>
              <div class="row stepper">
                <button type="button" aria-label="Previous merge" onClick={() => go(step - 1)}>
                  ←
                </button>
                <input
                  type="range"
                  aria-label="Merge"
                  min={1}
                  max={merges.length}
                  value={step}
                  onInput={(event) => go(event.currentTarget.valueAsNumber)}
                />
                <button type="button" aria-label="Next merge" onClick={() => go(step + 1)}>
                  →
                </button>
                <output>
                  {step} of {merges.length}
                </output>
              </div>
              <MergeTable {...props} step={step} onStep={go} />
            </>
          )}
        </details>
      )}
    </article>
  );
}
