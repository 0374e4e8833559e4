// A sentence in the chosen look: a diagram that scrolls, or nested boxes that wrap.

import { useMemo } from "preact/hooks";
import { counted, shortened } from "../parts/wording";
import { look } from "../state/page";
import { useStore } from "../state/store";
import { type Child, childrenOf, layOut } from "./layout";
import { type Drawing, PhraseNode, WordNode } from "./nodes";

/** More words and phrases than this would freeze the page, and nobody could read them. */
const MOST_NODES = 600;

/** SVG user units to the em. Browsers don't draw text well at a size under one unit. */
const UNITS = 16;

function Diagram({ hasArcs, ...drawing }: Drawing & { hasArcs: boolean }) {
  const layout = useMemo(() => layOut(drawing.sentence, hasArcs), [drawing.sentence, hasArcs]);
  const { width, height } = layout;
  return (
    <div class="diagram" style={{ "--width": width, "--height": height }}>
      <svg viewBox={`0 0 ${width * UNITS} ${height * UNITS}`} aria-hidden="true">
        <g transform={`scale(${UNITS})`}>
          {layout.branches.map(({ parent, path, isHead }) => {
            const head = isHead && !drawing.isEditable ? "head" : "";
            return <path key={path} d={path} class={`${head} ${drawing.markPhrase?.(parent) || ""}`} />;
          })}
          {layout.arcs.map(({ path }) => (
            <path key={path} d={path} class="arc" />
          ))}
        </g>
        {layout.arcs.map(({ path, x, y, relation }) => (
          <text key={path} x={x * UNITS} y={y * UNITS}>
            {relation}
          </text>
        ))}
      </svg>
      {layout.phrases.map((at, index) => (
        <PhraseNode key={`phrase ${index}`} {...drawing} index={index} at={at} />
      ))}
      {layout.words.map((at, index) => (
        <WordNode key={`word ${index}`} {...drawing} index={index} at={at} />
      ))}
    </div>
  );
}

function Boxes(drawing: Drawing) {
  const { words, tree } = drawing.sentence;
  const children = useMemo(() => childrenOf(tree ?? []), [tree]);
  const draw = ({ word, phrase }: Child) =>
    word !== undefined ? (
      <WordNode {...drawing} index={word} />
    ) : (
      <div class={`box ${drawing.markPhrase?.(phrase) || ""}`}>
        <PhraseNode {...drawing} index={phrase} />
        <div>{children[phrase]?.map(draw)}</div>
      </div>
    );
  return <div class="boxes">{tree ? draw({ phrase: 0 }) : words.map((_, word) => draw({ word }))}</div>;
}

export function Tree(drawing: Drawing) {
  const chosen = useStore(look);
  const { words, tree, brackets, text } = drawing.sentence;
  if (words.length + (tree?.length ?? 0) > MOST_NODES) {
    return (
      <p class="hint">
        This sentence of {counted(words.length, "word")} is too large to draw. {shortened(brackets, 600)}
      </p>
    );
  }
  return (
    <figure class="tree" aria-label={brackets || text}>
      {chosen === "boxes" ? <Boxes {...drawing} /> : <Diagram {...drawing} hasArcs={chosen === "heads"} />}
    </figure>
  );
}
