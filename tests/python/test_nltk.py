"""NLTK as a second opinion: it reads our Penn trees, and its tgrep finds what `search` finds.

PARIRALA=target/release/parirala pytest tests/python/test_nltk.py
"""

import json
import os
import subprocess
from pathlib import Path

import pytest
from nltk import ParentedTree, Tree
from nltk.tgrep import tgrep_positions

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "corpora" / "taglish.ptb"
OUTSIDE = ROOT.parent / "shared" / "data"

# NLTK's leaves are bare strings with no parent or sisters, so no pattern here starts from a word or has `__`.
PATTERNS = [
    "NP", "NP|PP", "/^AD/", '"PUNCT"',
    "NP < NOUN", "NP > PP", "S << PROPN", "NOUN >> SBAR", "ADP < sa", "PP << /^[A-Z][a-z]/",
    "NP <, DET", "DET >, NP", "NP <- NOUN", "NP >- S", "S <2 NP", "NP >2 S", "S <-2 PP", "PP >-2 S",
    "NP <: PRON", "PRON >: NP", "NP <<: PRON", "PRON >>: NP", "S <<, VERB", "VERB >>, S",
    "NP $ PP", "NP $ NP", "VERB $. NP", "NP $, VERB", "VERB $.. PP", "PP $,, VERB",
    "VERB . NP", "NP , VERB", "VERB .. PP", "PP ,, NP",
    "NP !< NOUN", "NP !>> PP", "S < NP < PP", "S < (PP < (NP < NOUN))", "S < (NP !< PRON) !<< SBAR",
    "NP < NOUN | < PRON", "NP [< NOUN | < PRON] > S", "NP < DET & < NOUN", "NP ![< NOUN | < PRON]",
]  # fmt: skip


class Node(ParentedTree):
    """tgrep's `>>,` looks a node up with `==`, and so would take two equal subtrees for one."""

    def __eq__(self, other):
        return self is other


def parirala(*args, stdin=None):
    command = [os.environ["PARIRALA"], *map(str, args)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def lines(text):
    """Unlike `splitlines`, this breaks only where a file does."""
    return text.removesuffix("\n").split("\n")


def present(path):
    if not path.exists():
        pytest.skip(f"{path} is not there")
    return path


def describe(number, tree, position):
    """A node as `search` gives it: the tree's number, the label, and the first and last word, counted from 1."""
    under = [i for i, leaf in enumerate(tree.treepositions("leaves"), 1) if leaf[: len(position)] == position]
    node = tree[position]
    return number, node if isinstance(node, str) else node.label(), under[0], under[-1]


@pytest.fixture(scope="module", params=[SAMPLE, OUTSIDE / "taglish" / "dev.ptb"], ids=lambda path: path.name)
def treebank(request):
    path = present(request.param)
    return path, [Node.fromstring(line) for line in lines(path.read_text(encoding="utf-8"))]


@pytest.mark.filterwarnings("ignore:.*deprecated")
@pytest.mark.parametrize("pattern", PATTERNS)
def test_search_finds_what_tgrep_finds(treebank, pattern):
    path, trees = treebank
    found = enumerate(zip(trees, tgrep_positions(pattern, trees), strict=True), 1)
    expected = [describe(number, tree, position) for number, (tree, positions) in found for position in positions]
    assert expected, "a pattern that matches nothing tests nothing"

    matches = map(json.loads, lines(parirala("search", pattern, path, "--format", "json")))
    assert [(m["record"], m["label"], m["first_word"], m["last_word"]) for m in matches] == expected


def assert_nltk_reads_our_trees(*args, stdin=None):
    trees = lines(parirala(*args, "--format", "ptb", stdin=stdin))
    sentences = lines(parirala(*args, "--format", "json", stdin=stdin))
    assert len(trees) == len(sentences)
    for tree, sentence in zip(trees, sentences, strict=True):
        forms = [word["form"] for word in json.loads(sentence)["words"]]
        escaped = ["_".join(form.split()).replace("(", "-LRB-").replace(")", "-RRB-") for form in forms]
        assert [word for word, _tag in Tree.fromstring(tree).pos()] == escaped


@pytest.mark.parametrize("method", [[], ["--no-grammar"], ["--thesis"]], ids=str)
def test_nltk_reads_parses_of_awkward_text(method):
    text = (ROOT / "corpora" / "taglish.txt").read_text(encoding="utf-8")
    text += (
        'Isama mo (ang) pinsan(s) mo :) [ha]\nYehey \\o/ 👍🏽\n(((\nSaglit\u00a0lang\u2028po, a&b "50%" =1+1\nSige\n'
    )
    assert_nltk_reads_our_trees("parse", *method, stdin=text)


@pytest.mark.parametrize(
    "path",
    [ROOT / "corpora" / "taglish.conllu", OUTSIDE / "penn" / "natural-stories.ptb", OUTSIDE / "taglish" / "dev.conllu"],
    ids=lambda path: path.name,
)
def test_nltk_reads_converted_treebanks(path):
    assert_nltk_reads_our_trees("convert", present(path))


def test_the_manuals_pcfg_example_finds_a_tree(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/tables.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    parirala("grammar", "-o", "sample.pcfg")
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert "(NP DET:tl NOUN:en)" in capsys.readouterr().out
