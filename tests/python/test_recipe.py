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
NEEDS = "the teacher needs grammars/recipe/requirements.txt"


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


def test_posts_are_anonymous_distinct_new_and_long_enough(tmp_path):
    known = run(os.environ["PARIRALA"], "convert", SAMPLE, "--format", "text").split("\n")[0]
    text = f"Salamat po sa tulong @ana https://example.com/a\nOo.\nsalamat po sa tulong, @ben!\n{known}\n"
    (tmp_path / "in.txt").write_text(text)
    step("posts.py", "taglish", SAMPLE, tmp_path / "out.conllu", tmp_path / "in.txt")
    texts = [line for line in (tmp_path / "out.conllu").read_text().split("\n") if line.startswith("# text")]
    assert texts == ["# text = salamat po sa tulong, @user!"]


def test_the_news_takes_the_social_tags(tmp_path):
    def treebank(name, words):
        rows = (f"1\t{form}\t{lemma}\t{tag}\t_\t{features}\t0\troot\t_\t_\n\n" for form, lemma, tag, features in words)
        (tmp_path / name).write_text("".join(rows))
        return tmp_path / name

    news = [("mapait", "pait", "VERB", "_"), ("makita", "kita", "VERB", "Voice=Pass"), ("lahat", "lahat", "ADJ", "_")]
    step("retag.py", treebank("news", news), treebank("social", [("lahat", "_", "PRON", "_")] * 3), tmp_path / "out")
    assert [line.split("\t")[3] for line in (tmp_path / "out").read_text().split("\n") if line] == [
        "ADJ",
        "VERB",
        "PRON",
    ]


def test_eisner_finds_the_best_tree_without_crossing_arcs(monkeypatch):
    np = pytest.importorskip("numpy", reason=NEEDS)
    monkeypatch.syspath_prepend(ROOT / "grammars/recipe")
    from projective import best_heads

    def is_forest(heads):
        """Whether every word leads to the root, and no arc crosses another or passes over a sentence's root."""
        arcs = [sorted(arc) for arc in enumerate(heads)][1:]
        ends = list(range(len(heads)))
        for _ in heads:
            ends = [heads[word] for word in ends]
        return not any(ends) and not any(a < c < b < d for a, b in arcs for c, d in arcs)

    def total(heads, scores, starts):
        roots = list(range(len(heads)))
        for _ in heads:
            roots = [heads[word] or word for word in roots]
        firsts = [word for word in range(1, len(heads)) if roots[word] != roots[word - 1]]
        return scores[range(1, len(heads)), heads[1:]].sum() + starts[firsts].sum()

    lengths = [1, 2, 3, 4, 5] * 4
    odds = np.random.default_rng(1).normal(size=(len(lengths), 7, 6)).astype(np.float32)
    arcs, starts = odds[:, :6], odds[:, 6]
    for scores, own_starts, length, found in zip(arcs, starts, lengths, best_heads(arcs, starts, lengths), strict=True):
        forests = filter(is_forest, ([0, *heads] for heads in product(range(length + 1), repeat=length)))
        assert found == max(forests, key=lambda heads: total(heads, scores, own_starts))


def test_the_teacher_learns_and_labels(tmp_path):
    pytest.importorskip("torch", reason=NEEDS)
    names = "gold.conllu", "lessons.conllu", "out.conllu", "model"
    gold, lessons, labelled, model = (tmp_path / name for name in names)
    gold.write_text("\n\n".join(SAMPLE.read_text(encoding="utf-8").split("\n\n")[:6]) + "\n\n", encoding="utf-8")
    step("lessons.py", lessons, gold, gold, gold)
    step("vectors.py", lessons, lessons, gold, "--pretrained", "FacebookAI/xlm-roberta-base", "--layers", "2")
    step("teacher.py", lessons, model, "--passes", "60")
    step("label.py", gold, labelled, model, "--trees", "1", "--one-sentence")
    assert json.loads(run(os.environ["PARIRALA"], "score", gold, labelled, "--format", "json"))["bracket_f1"] > 70


def test_a_treebank_made_like_speech_keeps_its_trees_and_gains_repairs(tmp_path):
    rows = ["1 Vino _ VERB _ _ 0 root", "2 , _ PUNCT _ _ 1 punct", "3-4 del _ _ _ _ _ _", "3 de _ ADP _ _ 5 case"]
    rows += ["4 el _ DET _ _ 5 det", "5 río _ NOUN _ _ 1 obl:arg", "6 con _ ADP _ _ 7 case", "7 Ana _ PROPN _ _ 1 obl"]
    (tmp_path / "in").write_text(("".join(f"{row} _ _\n" for row in rows).replace(" ", "\t") + "\n") * 300, "utf-8")
    step("speech.py", "es", tmp_path / "in", SAMPLE, tmp_path / "out.conllu")
    trees = run(os.environ["PARIRALA"], "convert", tmp_path / "out.conllu", "--format", "ptb").splitlines()
    assert len(trees) == 300 and all("(ADP de)" in tree and "(PROPN Ana)" in tree for tree in trees)
    assert all(any(part in tree for tree in trees) for part in ["(ADP con) (ADP con)", "(NOUN rio)", "(INTJ no)"])


def test_commands_have_an_accent_where_spanish_writes_one(tmp_path):
    (tmp_path / "words").write_text("tomate\n")
    step("commands.py", tmp_path / "out", tmp_path / "words")
    tokens = {line.split("\t")[1] for line in (tmp_path / "out").read_text("utf-8").split("\n") if line[1:2] == "-"}
    assert tokens >= {"dime", "dímelo", "dimelo", "tómate", "tráeme"} and not tokens & {"díme", "tomate"}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("la DET 3 reparandum, la DET 3 det, sopa NOUN 0 root", "la DET 2 reparandum, la DET 3 det, sopa NOUN 0 root"),
        (
            "en ADP 2 case, mi DET 5 reparandum, en ADP 5 case, tu DET 5 det, bote NOUN 0 root",
            "en ADP 3 reparandum, mi DET 4 reparandum, en ADP 5 case, tu DET 5 det, bote NOUN 0 root",
        ),
        (
            "gente NOUN 0 root, que PRON 3 nsubj, canta VERB 1 acl:relcl",
            "gente NOUN 0 root, que SCONJ 3 mark, canta VERB 1 acl:relcl",
        ),
        (
            "ate VERB 0 root, um INTJ 3 discourse, rice NOUN 1 obj, so ADV 5 advmod, slept VERB 1 parataxis",
            "ate VERB 0 root, um INTJ 1 discourse, rice NOUN 1 obj, so SCONJ 5 mark, slept VERB 1 advcl",
        ),
        (
            "not PART 4 advmod, como ADV 3 advmod, dos NUM 4 nummod, copias NOUN 0 root, DVD NOUN 4 nmod",
            "not ADV 4 advmod, como ADP 4 case, dos NUM 4 nummod, copias NOUN 0 root, DVD PROPN 4 nmod",
        ),
    ],
)
def test_trees_take_the_miami_conventions(tmp_path, given, expected):
    words = enumerate(map(str.split, given.split(", ")), 1)
    rows = (f"{at}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n" for at, (form, tag, head, relation) in words)
    (tmp_path / "trees").write_text("".join(rows))
    step("miami.py", tmp_path / "trees", tmp_path / "trees")
    found = (row.split("\t") for row in (tmp_path / "trees").read_text().strip().split("\n"))
    assert ", ".join(" ".join([row[1], row[3], *row[6:8]]) for row in found) == expected


def test_a_shared_interjection_makes_no_switch(tmp_path):
    rows = ["1 no _ INTJ _ _ 4 discourse _ Lang=es", "2 pues _ INTJ _ _ 4 discourse _ Lang=es"]
    rows += ["3 no _ INTJ _ _ 4 discourse _ Lang=es", "4 stay _ VERB _ _ 0 root _ Lang=en"]
    (tmp_path / "trees").write_text("\n".join(rows).replace(" ", "\t"))
    step("miami.py", tmp_path / "trees", tmp_path / "trees")
    assert [row[-2:] for row in (tmp_path / "trees").read_text().strip().split("\n")] == ["es", "es", "en", "en"]


def test_marked_words_keep_their_languages_when_they_are_split(tmp_path):
    (tmp_path / "text").write_text("*I'm *going al *mall hoy.\n" * 2)
    step("marked.py", "es-en", tmp_path / "text", tmp_path / "out.conllu")
    tagged = run(os.environ["PARIRALA"], "convert", tmp_path / "out.conllu", "--format", "tagged").strip().split("\n")
    assert [row.split("\t")[1] for row in tagged] == ["en", "en", "en", "es", "es", "en", "es", "other"]
