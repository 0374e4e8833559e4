"""Writes the posts that the teacher learns from: the social ones, the news sentences, and some English."""

import argparse
import random
from pathlib import Path

import conll

ENGLISH_SENTENCES = 1500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "output", "news", "english":
        parser.add_argument(name, type=Path)
    parser.add_argument("social", type=Path, nargs="+")
    args = parser.parse_args()
    random.seed(1)
    english = [sentence for sentence in conll.read(args.english) if 4 < len(sentence.words) < 30]
    english = random.sample(english, min(ENGLISH_SENTENCES, len(english)))
    posts = [post for path in args.social for post in conll.read_paragraphs(path)]
    conll.write(args.output, (post.moved(0) for post in [*posts, *conll.read(args.news), *english]))


if __name__ == "__main__":
    main()
