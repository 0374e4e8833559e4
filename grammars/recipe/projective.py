"""Eisner's algorithm: the best sentences and dependency trees with no crossing arcs, for many posts at once."""

import numpy as np
from numpy.typing import NDArray

# A half is a word with all its dependents on one side. An arc is a word, one dependent, and all that lies between.
LEFT_HALF, RIGHT_HALF, LEFT_ARC, RIGHT_ARC = range(4)


def best_heads(odds: NDArray[np.float32], starts: NDArray[np.float32], lengths: list[int]) -> list[list[int]]:
    """`odds[post, word, head]` scores an arc, and `starts[post, word]` a sentence's starting there. Place 0: root."""
    arcs, size = odds[:, 1:, 1:], odds.shape[1] - 1
    # The best score of each kind of span, by its first word and width, and again by its last word and width.
    by_first, by_last = np.zeros((2, 4, len(odds), size, size), np.float32)
    cuts = np.zeros(by_first.shape, np.int16)

    def settle(kind: int, width: int, choices: NDArray[np.float32]) -> None:
        cuts[kind, :, :-width, width] = choices.argmax(-1)
        by_first[kind, :, :-width, width] = by_last[kind, :, width:, width] = choices.max(-1)

    for w in range(1, size):
        facing = by_first[RIGHT_HALF, :, :-w, :w] + by_last[LEFT_HALF, :, w:, w - 1 :: -1]
        settle(LEFT_ARC, w, facing + arcs.diagonal(w, 1, 2)[..., None])
        settle(RIGHT_ARC, w, facing + arcs.diagonal(-w, 1, 2)[..., None])
        settle(LEFT_HALF, w, by_first[LEFT_HALF, :, :-w, :w] + by_last[LEFT_ARC, :, w:, w:0:-1])
        settle(RIGHT_HALF, w, by_first[RIGHT_ARC, :, :-w, 1 : w + 1] + by_last[RIGHT_HALF, :, w:, w - 1 :: -1])

    # For each number of words: the best score of whole sentences over them, and the last one's first word and root.
    # `opened` has the best score, and the first word, of all up to a root whose right half is still to come.
    closed, opened = np.zeros((2, len(odds), size + 1), np.float32)
    roots, firsts = np.zeros((2, len(odds), size + 1), np.int16)
    for word in range(size):
        left = closed[:, : word + 1] + starts[:, 1 : word + 2] + by_last[LEFT_HALF, :, word, word::-1]
        opened[:, word], firsts[:, word] = left.max(-1) + odds[:, word + 1, 0], left.argmax(-1)
        right = opened[:, : word + 1] + by_last[RIGHT_HALF, :, word, word::-1]
        closed[:, word + 1], roots[:, word + 1] = right.max(-1), right.argmax(-1)

    def trace(row: int, end: int) -> list[int]:
        heads, spans = [0] * (end + 1), list[tuple[int, int, int]]()
        while end:
            root = roots.item(row, end)
            spans += (LEFT_HALF, firsts.item(row, root), root), (RIGHT_HALF, root, end - 1)
            end = firsts.item(row, root)
        while spans:
            kind, first, last = spans.pop()
            if first == last:
                continue
            cut = first + cuts.item(kind, row, first, last - first)
            if kind == LEFT_HALF:
                spans += (LEFT_HALF, first, cut), (LEFT_ARC, cut, last)
            elif kind == RIGHT_HALF:
                spans += (RIGHT_ARC, first, cut + 1), (RIGHT_HALF, cut + 1, last)
            else:
                dependent, head = (first, last) if kind == LEFT_ARC else (last, first)
                heads[dependent + 1] = head + 1
                spans += (RIGHT_HALF, first, cut), (LEFT_HALF, cut + 1, last)
        return heads

    return [trace(row, length) for row, length in enumerate(lengths)]
