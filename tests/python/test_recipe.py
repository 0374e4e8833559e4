"""The steps that make the built-in model's training data, on a few sentences."""

import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora/taglish.conllu"
NEEDS = "the teachers need grammars/recipe/requirements.txt"


def run(*command, stdin=""):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def step(script, *arguments, stdin=""):
    return run(sys.executable, ROOT / "grammars/recipe" / script, *arguments, stdin=stdin)


def test_the_split_takes_the_stated_places(tmp_path):
    (tmp_path / "dev").write_text("a\n\nb\n\n")
    (tmp_path / "test").write_text("".join(f"{i}\n\n" for i in range(10)))
    step("split.py", tmp_path / "dev", tmp_path / "test", tmp_path)
    assert (tmp_path / "train.conllu").read_text().split() == ["a", "b", "0", "3", "6", "8"]
    assert (tmp_path / "dev.conllu").read_text().split() == ["1", "5", "9"]


def test_sentences_are_anonymous_distinct_and_long_enough():
    text = "Salamat po sa tulong @ana https://example.com/a\nOo.\nsalamat po sa tulong, @ben!\n"
    texts = [line for line in step("sentences.py", stdin=text).split("\n") if line.startswith("# text")]
    assert texts == ["# text = Salamat po sa tulong @user"]


def forms(path):
    return [[line.split("\t")[1] for line in block.split("\n")] for block in path.read_text().strip().split("\n\n")]


def test_the_chat_lesson_is_the_same_trees_in_lower_case(tmp_path):
    step("lessons.py", SAMPLE, SAMPLE, tmp_path)
    chat = tmp_path / "chat.conllu"
    assert not any(form != form.lower() for sentence in forms(chat) for form in sentence)
    assert sum("." in sentence for sentence in forms(chat)) < len(forms(chat)) / 2
    assert json.loads(run(os.environ["PARIRALA"], "score", SAMPLE, chat, "--format", "json"))["labelled_f1"] == 100


def test_eisner_finds_the_best_tree_without_crossing_arcs(monkeypatch):
    np = pytest.importorskip("numpy", reason=NEEDS)
    monkeypatch.syspath_prepend(ROOT / "grammars/recipe")
    from projective import best_heads

    def is_projective_tree(heads):
        arcs = [sorted(arc) for arc in enumerate(heads)][1:]
        ends = list(range(len(heads)))
        for _ in heads:
            ends = [heads[word] for word in ends]
        return heads.count(0) == 2 and not any(ends) and not any(a < c < b < d for a, b in arcs for c, d in arcs)

    lengths = [1, 2, 3, 4, 5] * 4
    odds = np.random.default_rng(1).normal(size=(len(lengths), 6, 6)).astype(np.float32)
    for scores, length, found in zip(odds, lengths, best_heads(odds, lengths), strict=True):
        trees = filter(is_projective_tree, ([0, *heads] for heads in product(range(length + 1), repeat=length)))
        assert found == max(trees, key=lambda heads: scores[range(length + 1), heads].sum())


@pytest.mark.parametrize("tuned_layers", ["0", "1"])
def test_each_teacher_learns_and_labels(tmp_path, tuned_layers):
    pytest.importorskip("torch", reason=NEEDS)
    gold, words, labelled, model = (tmp_path / name for name in ("gold.conllu", "words.conllu", "out.conllu", "model"))
    gold.write_text("\n\n".join(SAMPLE.read_text(encoding="utf-8").split("\n\n")[:6]) + "\n\n", encoding="utf-8")
    binary = os.environ["PARIRALA"]
    words.write_text(step("sentences.py", stdin=run(binary, "convert", gold, "--format", "text")), encoding="utf-8")
    if tuned_layers == "0":
        step("vectors.py", gold, gold, words, "--pretrained", "FacebookAI/xlm-roberta-base", "--layers", "2")
    step("teacher.py", "train", model, gold, "--tuned-layers", tuned_layers, "--passes", "80")
    step("teacher.py", "label", model, words, labelled, "--trees", "1", "--noise", "0")
    assert "Lang=" not in labelled.read_text()
    assert json.loads(run(binary, "score", gold, labelled, "--format", "json"))["bracket_f1"] > 70
