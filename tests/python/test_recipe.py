"""The steps that make the built-in model's training data, on a few sentences."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "corpora/taglish.conllu"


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


def test_the_teacher_learns_and_labels(tmp_path):
    pytest.importorskip("torch", reason="the teacher needs grammars/recipe/requirements.txt")
    gold, words, labelled, model = (tmp_path / name for name in ("gold.conllu", "words.conllu", "out.conllu", "model"))
    gold.write_text("\n\n".join(SAMPLE.read_text(encoding="utf-8").split("\n\n")[:6]) + "\n\n", encoding="utf-8")
    binary = os.environ["PARIRALA"]
    words.write_text(step("sentences.py", stdin=run(binary, "convert", gold, "--format", "text")), encoding="utf-8")
    step("teacher.py", "train", model, gold, gold, "--layers", "1", "--passes", "40")
    step("teacher.py", "label", model, words, labelled)
    assert json.loads(run(binary, "score", gold, labelled, "--format", "json"))["bracket_f1"] > 70
