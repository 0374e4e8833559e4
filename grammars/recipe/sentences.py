"""Splits raw text with parirala's own tokeniser, and keeps the sentences that are worth labelling.

Reads a record a line on standard input. Writes CoNLL-U, whose tags the teacher replaces.
"""

import html
import os
import re
import subprocess
import sys

FEWEST_WORDS, MOST_WORDS = 3, 50
LINK_OR_PHONE_NUMBER = re.compile(r"\S*(?:https?:|www\.)\S*|\d[\d -]{8,}\d")


def parirala(text: str, *flags: str) -> str:
    command = [os.environ.get("PARIRALA", "parirala"), "parse", *flags]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def anonymous(text: str) -> str:
    return re.sub(r"@\w+", "@user", LINK_OR_PHONE_NUMBER.sub("", html.unescape(text)))


def main() -> None:
    records = "".join(anonymous(line.rstrip("\n")).replace("\n", " ") + "\n" for line in sys.stdin)
    distinct: dict[str, str] = {}
    for sentence in parirala(records, "--format", "text").split("\n"):
        if FEWEST_WORDS <= len(sentence.split()) <= MOST_WORDS:
            distinct.setdefault("".join(filter(str.isalnum, sentence.casefold())), sentence + "\n")
    sys.stdout.write(parirala("".join(distinct.values()), "--one-per-line", "--format", "conllu"))


if __name__ == "__main__":
    main()
