"""Gives the news treebank the tags of the social data, wherever their conventions disagree."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import conll
from conll import FEATS, FORM, LEMMA, UPOS

# A tag is against the convention when the social data gives it to less than this share of a word's uses.
RARE_SHARE = 0.05
FEWEST_USES = 3
# Two words of one spelling, of which the social data has nearly always the other: "case" and "but".
HOMOGRAPHS = {"kaso"}


def social_tag(word: list[str], uses: Counter[str]) -> str:
    form = word[FORM].lower()
    if word[UPOS] == "PROPN" or form in HOMOGRAPHS:
        return word[UPOS]
    # NewsCrawl calls an adjective in ma- a verb, but gives it no aspect or voice.
    is_adjective = word[UPOS] == "VERB" and "Voice" not in word[FEATS] and form == "ma" + word[LEMMA]
    if is_adjective and uses["ADJ"] >= uses["VERB"] + uses["ADV"]:
        return "ADJ"
    if uses.total() >= FEWEST_USES and uses[word[UPOS]] < RARE_SHARE * uses.total():
        usual, count = uses.most_common(1)[0]
        if usual != "PROPN" and 2 * count > uses.total():
            return usual
    return word[UPOS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "news", "social", "output":
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in conll.read(args.social):
        for word in sentence.words:
            uses[word[FORM].lower()][word[UPOS]] += 1
    news = conll.read(args.news)
    for sentence in news:
        # The sentences were drawn at random, so the few paragraph marks among them mean nothing.
        sentence.lines = [line for line in sentence.lines if not line[0].startswith(("# newpar", "# newdoc"))]
        for word in sentence.words:
            word[UPOS] = social_tag(word, uses[word[FORM].lower()])
    conll.write(args.output, news)


if __name__ == "__main__":
    main()
