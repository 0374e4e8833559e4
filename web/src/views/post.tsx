// A post's trees, in which words and phrases are selected by mouse, finger or keyboard.

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Editing, join, select } from "../state/editor";
import { phraseAt, type Selection, wordAt, wordsOf } from "../state/selection";
import { Tree } from "../tree/tree";

/** The word or phrase under a pointer. */
function nodeAt({ target }: Event) {
  const index = (name: string) => {
    const value = (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    return value ? Number(value) : undefined;
  };
  return { sentence: index("sentence") ?? 0, word: index("word"), phrase: index("phrase") };
}

function reachTo(sentence: number, word: number, from: Selection): Selection {
  return from.sentence === sentence ? { sentence, anchor: from.anchor, focus: word } : wordAt(sentence, word);
}

export function PostEditor({ now: { post, selection } }: { now: Editing }) {
  const element = useRef<HTMLElement>(null);
  const isDragging = useRef(false);
  /** A finger can neither drag nor hold Shift, so its second tap ends a run. */
  const isRunOpen = useRef(false);

  const press = (event: PointerEvent) => {
    const { sentence, word } = nodeAt(event);
    isDragging.current = event.pointerType !== "touch" && word !== undefined;
    if (!isDragging.current || word === undefined) return;
    select((_, from) => (event.shiftKey ? reachTo(sentence, word, from) : wordAt(sentence, word)));
  };
  const drag = (event: PointerEvent) => {
    const { sentence, word } = nodeAt(event);
    if (event.buttons !== 1 || !isDragging.current || word === undefined) return;
    select((_, from) => (from.sentence === sentence ? reachTo(sentence, word, from) : from));
  };
  const click = (event: MouseEvent) => {
    const { sentence, word, phrase } = nodeAt(event);
    const endsRun = isRunOpen.current;
    isRunOpen.current = word !== undefined && !isDragging.current && !endsRun;
    if (phrase !== undefined) select((post) => phraseAt(post, sentence, phrase));
    if (word === undefined || isDragging.current) return;
    select((_, from) => (endsRun ? reachTo(sentence, word, from) : wordAt(sentence, word)));
  };

  useLayoutEffect(() => {
    isRunOpen.current = false;
  }, [post]);

  // Focus follows the selection, which scrolls it into sight and has a screen reader say it.
  useLayoutEffect(() => {
    const { sentence, phrase, focus } = selection;
    const node = phrase === undefined ? `[data-word="${focus}"]` : `[data-phrase="${phrase}"]`;
    if (document.activeElement?.matches("select, input")) return;
    const target = element.current?.querySelector<HTMLElement>(`[data-sentence="${sentence}"] ${node}`);
    // Scrolling would move the words from under a pointer that is choosing them.
    target?.focus({ preventScroll: target.matches(":hover") });
  }, [selection]);

  const { start, end } = wordsOf(selection);
  const joinAfter = (sentence: number) => {
    select(() => wordAt(sentence, 0));
    join();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: keys.tsx has a key for all that a click does.
    <section
      class="card post"
      aria-label="The post"
      ref={element}
      onPointerDown={press}
      onPointerOver={drag}
      onClick={click}
    >
      {post.sentences.map((sentence, index) => {
        const isHere = index === selection.sentence;
        return (
          <Fragment key={`${post.key} ${index}`}>
            {index > 0 && (
              <div class="joint">
                <button type="button" class="chip" onClick={() => joinAfter(index - 1)}>
                  Join these sentences
                </button>
              </div>
            )}
            <div data-sentence={index}>
              <p class="typed">{sentence.text}</p>
              <Tree
                sentence={sentence}
                isEditable
                markWord={(word) =>
                  isHere && selection.phrase === undefined && start <= word && word < end && "selected"
                }
                markPhrase={(phrase) => isHere && selection.phrase === phrase && "selected"}
              />
            </div>
          </Fragment>
        );
      })}
    </section>
  );
}
