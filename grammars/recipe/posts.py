"""Picks the raw text that is worth labelling, and splits it into words with a first, rough grammar.

Writes CoNLL-U with a block for each post, whose annotation the teacher replaces.
"""

import argparse
import csv
import os
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import conll
from conll import FORM

FEWEST_WORDS, MOST_WORDS = 3, 70
LINK_OR_PHONE_NUMBER = re.compile(r"\S*(?:https?:|www\.)\S*|\d[\d -]{8,}\d")


def texts(source: str) -> Iterator[str]:
    """From `FILE.csv:COLUMN`, the `# text` of a CoNLL-U file, or the last tab-separated field of each line."""
    name, _, column = source.partition(":")
    with Path(name).open(encoding="utf-8", newline="") as file:
        if column:
            yield from (row[column] for row in csv.DictReader(file))
        elif name.endswith(".conllu"):
            yield from (line.removeprefix("# text = ") for line in file if line.startswith("# text = "))
        else:
            yield from (line.rpartition("\t")[2] for line in file)


def key(text: str) -> str:
    """What two copies of a text share, however their words were split."""
    return re.sub(r"[\Wn_]", "", text.casefold())


def split(grammar: Path, text: str, output: Path) -> None:
    command = [os.environ.get("PARIRALA", "parirala"), "parse", "--grammar", str(grammar), "--one-per-line"]
    subprocess.run([*command, "-o", output], input=text, encoding="utf-8", check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "grammar", "labelled", "output":
        parser.add_argument(name, type=Path)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--most", type=int, help="draw this many posts from each source")
    args = parser.parse_args()
    random.seed(1)
    seen = {key("".join(word[FORM] for word in post.words)) for post in conll.read(args.labelled)}
    lines: list[str] = []
    for source in args.sources:
        posts = (re.sub(r"@\w+", "@user", LINK_OR_PHONE_NUMBER.sub("", text)).split() for text in texts(source))
        distinct = {key("".join(post)): " ".join(post) for post in posts if FEWEST_WORDS <= len(post) <= MOST_WORDS}
        new = [post + "\n" for its_key, post in distinct.items() if its_key not in seen]
        lines += random.sample(new, min(len(new), args.most or len(new)))
        seen.update(distinct)
    split(args.grammar, "".join(lines), args.output)


if __name__ == "__main__":
    main()
