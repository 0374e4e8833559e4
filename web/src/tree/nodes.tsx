// A word and a phrase's label, as every look draws them.

import type { Sentence } from "../engine/calls";
import type { Point } from "./layout";

/** A phrase with less confidence than this stands out. */
const DOUBTFUL = 0.7;

/** `left` and `right` are the two sides of a merge, and `unbuilt` is a phrase that no merge has made yet. */
export type Mark = "selected" | "match" | "left" | "right" | "unbuilt" | false | undefined;

export interface Drawing {
  sentence: Sentence;
  markWord?(index: number): Mark;
  markPhrase?(index: number): Mark;
  /** Makes the nodes buttons. */
  isEditable?: boolean;
}

type NodeProps = Drawing & { index: number; at?: Point };

function common(kind: string, mark: Mark, { at, isEditable }: NodeProps) {
  const button = { type: "button", tabIndex: -1, "aria-pressed": mark === "selected" } as const;
  return {
    class: `${kind} ${mark || ""}`,
    style: at && { left: `${at.x}em`, top: `${at.y}em` },
    ...(isEditable && button),
  };
}

export function WordNode(props: NodeProps) {
  const { sentence, index, isEditable } = props;
  const word = sentence.words[index];
  const Element = isEditable ? "button" : "span";
  return (
    <Element
      {...common("word", props.markWord?.(index), props)}
      data-word={index}
      title={word?.lemma && `Lemma: ${word.lemma}`}
    >
      <small class="tag">{word?.pos}</small>
      <bdi style={{ "--language": sentence.colours[index] }}>{word?.form}</bdi>
      <small class="language">{word?.lang}</small>
    </Element>
  );
}

export function PhraseNode(props: NodeProps) {
  const { sentence, index, isEditable } = props;
  const { label, confidence = null } = sentence.tree?.[index] ?? {};
  const percent = confidence === null ? undefined : Math.round(100 * confidence);
  const head = sentence.words[sentence.heads[index] ?? -1]?.form;
  const title = [!isEditable && `Head: ${head}`, percent !== undefined && `Confidence: ${percent}%`].filter(Boolean);
  const kind = (confidence ?? 1) < DOUBTFUL ? "phrase doubtful" : "phrase";
  const Element = isEditable ? "button" : "span";
  return (
    <Element {...common(kind, props.markPhrase?.(index), props)} data-phrase={index} title={title.join("\n")}>
      <b>{label ?? "•"}</b>
      {percent !== undefined && <small>{percent}</small>}
    </Element>
  );
}
