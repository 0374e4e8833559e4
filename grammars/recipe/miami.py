"""Gives Spanish and English trees the conventions of UD Spanish_English-Miami, where that keeps to one."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

import conll
from conll import DEPREL, FORM, ID, MISC, UPOS
from linked import FUNCTION_TAGS, Word, linked, numbered

# A repair is looked for this many words after what it repairs.
REPAIR_REACH = 5
HESITATIONS = {"ah", "eh", "em", "emm", "er", "este", "mm", "uh", "um"}
# Interjections of both languages.
SHARED = {"ah", "eh", "em", "er", "hmm", "mm", "mmhm", "no", "oh", "ok", "uhuh", "wow"}
CLAUSES = {"acl", "acl:relcl", "advcl", "ccomp", "csubj", "parataxis", "root"}
LANGUAGE = re.compile(r"Lang=\w+")


def form(word: Word) -> str:
    return word.line[FORM].lower()


def place(word: Word) -> int:
    return int(word.line[ID])


def dependents(head: Word, words: list[Word]) -> list[Word]:
    return [word for word in words if word.head is head]


def is_below(word: Word | None, top: Word) -> bool:
    return word is not None and (word is top or is_below(word.head, top))


def subtree(top: Word, words: list[Word]) -> list[Word]:
    return [word for word in words if is_below(word, top)]


def negation(word: Word, _: list[Word]) -> None:
    """`not` is an adverb, as `no` is."""
    if word.line[UPOS] == "PART" and form(word) in ("not", "n't", "n’t", "nt"):
        word.line[UPOS] = "ADV"


def acronym(word: Word, _: list[Word]) -> None:
    if word.line[UPOS] == "NOUN" and re.fullmatch("[A-Z]{3}", word.line[FORM]):
        word.line[UPOS] = "PROPN"


def relative_que(word: Word, words: list[Word]) -> None:
    """The `que` that opens a relative clause is a conjunction, unless a preposition governs it."""
    opens_clause = word.head and word.head.line[DEPREL].startswith("acl") and place(word) < place(word.head)
    if form(word) == "que" and word.line[UPOS] == "PRON" and opens_clause and not dependents(word, words):
        word.line[UPOS] = "SCONJ"
        if word.line[DEPREL] != "reparandum":
            word.line[DEPREL] = "mark"


def approximation(word: Word, words: list[Word]) -> None:
    """In `como diez horas`, `como` is a preposition."""
    if form(word) == "como" and word.line[UPOS] == "ADV" and word.head and place(word) < place(word.head):
        head = word.head.head if word.head.line[DEPREL] == "nummod" else word.head
        if head and head.line[UPOS] in ("ADJ", "NOUN", "NUM") and not dependents(word, words):
            word.head, word.line[UPOS], word.line[DEPREL] = head, "ADP", "case"


def result(word: Word, words: list[Word]) -> None:
    """A `so` that joins its clause to an earlier one subordinates it."""
    clause = word.head
    joins = clause and clause.line[DEPREL] in ("advcl", "conj", "parataxis") and subtree(clause, words)[0] is word
    if form(word) == "so" and clause and joins and clause.head and place(clause.head) < place(word):
        word.line[UPOS], word.line[DEPREL], clause.line[DEPREL] = "SCONJ", "mark", "advcl"


def hesitation(word: Word, words: list[Word]) -> None:
    """A hesitation before a phrase is outside it."""
    if form(word) in HESITATIONS and word.line[DEPREL] == "discourse":
        while word.head and word.head.line[DEPREL] not in CLAUSES and subtree(word.head, words)[0] is word:
            word.head = word.head.head


def false_start(word: Word, words: list[Word]) -> None:
    """A false start of grammatical words alone is no phrase: each word is repaired by itself."""
    said = subtree(word, words) if word.line[DEPREL] == "reparandum" else []
    if all(each.line[UPOS] in FUNCTION_TAGS | {"ADV", "INTJ", "PART"} for each in said):
        for each in said:
            each.head = word.head
            if each.line[DEPREL] != "discourse":
                each.line[DEPREL] = "reparandum"


def repair(word: Word, words: list[Word]) -> None:
    """A word that is taken back depends on the word that replaces it, and not on that word's head."""
    if word.line[DEPREL] != "reparandum":
        return
    later = words[place(subtree(word, words)[-1]) :]
    near = [each for each in later if each.line[DEPREL] not in ("reparandum", "discourse")][:REPAIR_REACH]
    same_word = [each for each in near if form(each) == form(word)]
    same_class = [each for each in near[:3] if each.line[UPOS] == word.line[UPOS] in FUNCTION_TAGS]
    word.head = [*same_word, *same_class, word.head][0]


def shared_interjection(word: Word, words: list[Word]) -> None:
    """It has the language of what follows it, or else of what comes before, and so makes no switch.

    The corpus's utterances were picked for being mixed, so that a `no` before English is nearly always marked Spanish.
    """

    def is_shared(each: Word) -> bool:
        return each.line[UPOS] == "INTJ" and form(each) in SHARED

    if is_shared(word):
        around = words[place(word) :] + words[place(word) - 1 :: -1]
        marks = (
            LANGUAGE.search(each.line[MISC]) for each in around if not is_shared(each) and each.line[UPOS] != "PROPN"
        )
        if mark := next(filter(None, marks), None):
            word.line[MISC] = LANGUAGE.sub(mark[0], word.line[MISC])


RULES: list[Callable[[Word, list[Word]], None]] = [
    negation,
    acronym,
    relative_que,
    approximation,
    result,
    hesitation,
    false_start,
    repair,
    shared_interjection,
]


def converted(sentence: conll.Post) -> conll.Post:
    words = linked(sentence)
    for rule in RULES:
        for word in words:
            rule(word, words)
    return numbered(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "treebank", "output":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    conll.write(args.output, map(converted, conll.read(args.treebank)))


if __name__ == "__main__":
    main()
