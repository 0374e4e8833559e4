// What is selected in a post, and how the arrow keys move it.

import type { Post, Span } from "../engine/calls";

export interface Selection {
  sentence: number;
  /** The words from the one where it began to the one where it is now, in either order. */
  anchor: number;
  focus: number;
  /** The phrase over those words, if it is that which is selected. */
  phrase?: number;
}

export function wordAt(sentence: number, word: number): Selection {
  return { sentence, anchor: word, focus: word };
}

export function phraseAt(post: Post, sentence: number, phrase: number): Selection {
  const [start, end] = post.sentences[sentence]?.tree?.[phrase]?.span ?? [0, 1];
  return { sentence, anchor: start, focus: end - 1, phrase };
}

export function wordsOf({ anchor, focus }: Selection): Span {
  return { start: Math.min(anchor, focus), end: Math.max(anchor, focus) + 1 };
}

/** To the word before or after the selection, which may be in another sentence. */
export function sideways(post: Post, selection: Selection, step: 1 | -1): Selection {
  const length = (sentence: number) => post.sentences[sentence]?.words.length ?? 0;
  const { sentence } = selection;
  const word = step > 0 ? wordsOf(selection).end : wordsOf(selection).start - 1;
  if (word >= 0 && word < length(sentence)) return wordAt(sentence, word);
  if (length(sentence + step) === 0) return wordAt(sentence, word - step);
  return wordAt(sentence + step, step > 0 ? 0 : length(sentence + step) - 1);
}

export function extended(post: Post, { sentence, anchor, focus }: Selection, step: 1 | -1): Selection {
  return { sentence, anchor, focus: post.sentences[sentence]?.words[focus + step] ? focus + step : focus };
}

/** To the smallest phrase over the selection. */
export function upwards(post: Post, selection: Selection): Selection {
  const { start, end } = wordsOf(selection);
  const phrases = post.sentences[selection.sentence]?.tree?.slice(0, selection.phrase) ?? [];
  const over = phrases.findLastIndex(({ span }) => span[0] <= start && end <= span[1]);
  return over < 0 ? selection : phraseAt(post, selection.sentence, over);
}

/** To a phrase's first child. */
export function downwards(post: Post, selection: Selection): Selection {
  const { sentence, phrase } = selection;
  if (phrase === undefined) return selection;
  const { start } = wordsOf(selection);
  const startsWithPhrase = post.sentences[sentence]?.tree?.[phrase + 1]?.span[0] === start;
  return startsWithPhrase ? phraseAt(post, sentence, phrase + 1) : wordAt(sentence, start);
}
