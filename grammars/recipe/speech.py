"""Makes a monolingual treebank look like transcribed speech, in its tags, punctuation, repairs and fillers."""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

import conll
from conll import DEPREL, FORM, ID, LEMMA, MISC, NO_SPACE, UPOS
from linked import FUNCTION_TAGS, Word, linked, numbered
from retag import social_tag

# The share of sentences that lose their capital and inner punctuation, and gain repairs and fillers.
SPOKEN = 0.8
# For each word of those: the chance that it is said twice, and that a filler comes before it.
REPEATED, FILLED = 0.03, 0.015
# The share of sentences that lose their accents.
UNACCENTED = 0.25
# The share of spoken sentences that open with an answer. In mixed utterances alone, nearly every such `no` is Spanish.
ANSWERED = 0.15
ANSWERS = {"es": ["no", "no", "sí", "ay", "ah"], "en": ["no", "no", "no", "yeah", "oh", "okay", "mmhm"]}
FILLERS = {"es": ["eh", "ah", "em", "este", "bueno", "pues"], "en": ["um", "uh", "er", "ah", "like", "well"]}
CLITICS = {"me", "te", "se", "nos", "os", "le", "les"}
SUBTYPES = {"acl:relcl", "compound:prt", "nmod:poss"}


def relation(line: list[str], language: str) -> str:
    is_clitic = language == "es" and line[UPOS] == "PRON" and line[FORM].lower() in CLITICS
    if is_clitic and line[DEPREL].startswith(("expl", "obl", "compound")):
        return "iobj"
    return line[DEPREL] if line[DEPREL] in SUBTYPES else line[DEPREL].partition(":")[0]


def disfluency(form: str, tag: str, relation: str, head: Word, lemma: str) -> Word:
    return Word(["", form, lemma, tag, "_", "_", "", relation, "_", "_"], head)


def spoken(words: list[Word], language: str) -> list[Word]:
    heads = {word.head for word in words}
    said: list[Word] = []
    for word in words:
        line, written = word.line, word.token[0] if word.token else word.line
        if line[UPOS] == "PUNCT" and word.head and word not in heads and not word.is_in_token and word is not words[-1]:
            continue
        if not said and line[UPOS] != "PROPN" and line[FORM] != "I":
            line[FORM], written[FORM] = line[FORM].lower(), written[FORM].lower()
        if word is not words[-2:][0]:
            written[MISC] = "_"
        if not word.is_in_token and line[UPOS] != "PUNCT" and line[DEPREL] not in ("fixed", "flat", "goeswith"):
            leans = line[UPOS] in FUNCTION_TAGS and word.head and int(word.head.line[ID]) > int(line[ID])
            head = word.head if leans and word.head else word
            if line[UPOS] in FUNCTION_TAGS and random.random() < REPEATED:
                said.append(disfluency(line[FORM], line[UPOS], "reparandum", head, line[LEMMA]))
            if (leans or not said) and random.random() < FILLED:
                filler = random.choice(FILLERS[language])
                said.append(disfluency(filler, "INTJ", "discourse", head, filler))
        said.append(word)
    if random.random() < ANSWERED:
        answer, root = random.choice(ANSWERS[language]), next(word for word in words if not word.head)
        said[:0] = [disfluency(answer, "INTJ", "discourse", root, answer) for _ in range(random.choice((1, 1, 1, 2)))]
    return said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=FILLERS)
    for name in "treebank", "speech", "output":
        parser.add_argument(name, type=Path)
    parser.add_argument("--words", type=int, help="keep about this many, from the sentences most like the speech")
    args = parser.parse_args()
    random.seed(1)
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in (line for sentence in conll.read(args.speech) for line in sentence.words):
        if f"Lang={args.language}" in line[MISC]:
            uses[line[FORM].lower()][line[UPOS]] += 1

    def likeness(sentence: conll.Post) -> float:
        return sum(bool(uses[line[FORM].lower()]) for line in sentence.words) / (len(sentence.words) + 2)

    sentences, room = [], args.words or float("inf")
    for sentence in sorted(conll.read(args.treebank), key=likeness, reverse=True):
        if (room := room - len(sentence.words)) < 0:
            break
        words = linked(sentence)
        for line in (word.line for word in words):
            line[UPOS] = social_tag(line, uses[line[FORM].lower()])
            line[DEPREL] = relation(line, args.language)
        sentence = numbered(spoken(words, args.language) if random.random() < SPOKEN else words)
        for line in sentence.words:
            line[MISC] = "|".join(item for item in line[MISC].split("|") if item == NO_SPACE or "CorrectForm" in item)
            # A name may be in any language, and one `Donkey Kong` would make `donkey` Spanish.
            if line[UPOS] not in ("PROPN", "X"):
                conll.mark_language(line, args.language)
            line[MISC] = line[MISC] or "_"
        if random.random() < UNACCENTED:
            for line in sentence.lines:
                line[FORM] = conll.unaccented(line[FORM])
        sentences.append(sentence)
    conll.write(args.output, sentences)


if __name__ == "__main__":
    main()
