"""Marks every word of the English treebank as English, so that the network meets `at` and `may` in that language."""

import argparse
from pathlib import Path

import conll


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "treebank", "output":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    sentences = conll.read(args.treebank)
    for word in (word for sentence in sentences for word in sentence.words):
        conll.mark_language(word, "en")
    conll.write(args.output, sentences)


if __name__ == "__main__":
    main()
