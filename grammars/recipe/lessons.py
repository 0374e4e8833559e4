"""Writes what the teacher learns from into a folder: the Taglish treebank, the same as chat, and some English."""

import argparse
import random
from pathlib import Path

import conll
from conll import FORM, HEAD, ID, MISC, UPOS

ENGLISH_SENTENCES = 2500
UNPUNCTUATED = 0.8


def as_chat(sentence: conll.Sentence) -> conll.Sentence:
    """In lower case, and usually without its punctuation."""
    needed = {word[HEAD] for word in sentence.words} | {word[ID] for word in sentence.words if word[HEAD] == "0"}
    for line in sentence.lines:
        needed.update(line[ID].split("-") if "-" in line[ID] else ())
    is_bare = random.random() < UNPUNCTUATED
    kept = [word[ID] for word in sentence.words if not is_bare or word[UPOS] != "PUNCT" or word[ID] in needed]
    places = {"_": "_", "0": "0"} | {old: str(new) for new, old in enumerate(kept, 1)}
    lines = [list(line) for line in sentence.lines if line[ID].split("-")[0] in kept]
    for line in lines:
        line[ID] = "-".join(places[old] for old in line[ID].split("-"))
        line[FORM], line[HEAD], line[MISC] = line[FORM].lower(), places[line[HEAD]], "_" if is_bare else line[MISC]
    return conll.Sentence(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "taglish", "english", "folder":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    random.seed(1)
    taglish = conll.read(args.taglish)
    english = [sentence for sentence in conll.read(args.english) if 2 < len(sentence.words) < 30]
    conll.write(args.folder / "taglish.conllu", taglish)
    conll.write(args.folder / "chat.conllu", map(as_chat, taglish))
    conll.write(args.folder / "english.conllu", random.sample(english, min(ENGLISH_SENTENCES, len(english))))


if __name__ == "__main__":
    main()
