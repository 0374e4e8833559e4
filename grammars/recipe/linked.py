"""A sentence as words that point to their heads, so that words can be added, dropped and moved."""

from dataclasses import dataclass

import conll
from conll import HEAD, ID

FUNCTION_TAGS = {"ADP", "AUX", "CCONJ", "DET", "PRON", "SCONJ"}


@dataclass(eq=False)
class Word:
    line: list[str]
    head: "Word | None" = None
    # The line of the multiword token that it starts, with the number of words in that.
    token: tuple[list[str], int] | None = None
    is_in_token: bool = False


def linked(sentence: conll.Post) -> list[Word]:
    words = [Word(line) for line in sentence.words]
    for word in words:
        word.head = [None, *words][int(word.line[HEAD])]
    for line in sentence.moved(0).lines:
        first, _, last = line[ID].partition("-")
        if last:
            words[int(first) - 1].token = line, int(last) - int(first) + 1
            for word in words[int(first) - 1 : int(last)]:
                word.is_in_token = True
    return words


def numbered(words: list[Word]) -> conll.Post:
    numbers = {None: 0} | {word: number for number, word in enumerate(words, 1)}
    lines = []
    for word in words:
        word.line[ID], word.line[HEAD], word.line[8] = str(numbers[word]), str(numbers[word.head]), "_"
        if word.token:
            lines.append([f"{numbers[word]}-{numbers[word] + word.token[1] - 1}", *word.token[0][1:]])
        lines.append(word.line)
    return conll.Post(lines)
