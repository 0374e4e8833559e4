"""Splits Spanish-English utterances into words, with their languages, for the teacher to label.

The text has an utterance a line, and a `*` before each English word.
"""

import argparse
import re
from pathlib import Path

import conll
from conll import MISC, NO_SPACE
from posts import split


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "grammar", "text", "output":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    lines = list(dict.fromkeys(" ".join(line.split()) for line in args.text.read_text("utf-8").strip().split("\n")))
    split(args.grammar, "".join(line.replace("*", "") + "\n" for line in lines), args.output)
    utterances = [utterance.moved(0) for utterance in conll.read(args.output)]
    for line, utterance in zip(lines, utterances, strict=True):
        # A language for each character of the plain line.
        languages = [
            "en" if "*" in token else "es" for token in re.findall(r"\S+ ?", line) for _ in token.replace("*", "")
        ]
        for word, place in zip(utterance.words, utterance.located()[1], strict=True):
            word[MISC] = NO_SPACE if NO_SPACE in word[MISC] else "_"
            conll.mark_language(word, languages[place.start])
    conll.write(args.output, utterances)


if __name__ == "__main__":
    main()
