"""The Python package, against the command line."""

import doctest
import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import parirala

ROOT = Path(__file__).parents[2]
TEXT, GOLD = ROOT / "corpora/taglish.txt", ROOT / "corpora/taglish.conllu"
LINES = TEXT.read_text(encoding="utf-8").splitlines()


def command_line(*arguments):
    command = [os.environ["PARIRALA"], *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def trees(parsed):
    return [sentence.format("ptb") for sentences in parsed for sentence in sentences]


def test_the_readme_is_true(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(str(ROOT / "python/README.md"), module_relative=False)
    assert failed == 0 and attempted > 15


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"method": "table"}, ["--no-grammar"]),
        ({"method": "thesis", "threshold": 90}, ["--thesis", "--threshold=90"]),
    ],
)
def test_every_way_to_parse_agrees_with_the_command_line(options, flags):
    parser, expected = parirala.Parser(**options), command_line("parse", TEXT, "-f", "ptb", *flags).splitlines()
    with ThreadPoolExecutor(3) as threads:
        assert trees(threads.map(parser.parse, LINES)) == expected
    assert trees(parser.parse_batch(LINES * 20, threads=2)) == expected * 20
    assert trees([parser.parse_file(TEXT)]) == expected


def test_scores_measures_and_tables_agree_with_the_command_line():
    gold = parirala.read(GOLD)
    parsed = parirala.Parser(one_per_line=True).parse_batch(sentence.text for sentence in gold)
    assert (
        parirala.score(gold, parsed)["bracket_f1"]
        == json.loads(command_line("score", GOLD, "--format=json"))["bracket_f1"]
    )
    assert parirala.metrics(gold) == json.loads(command_line("metrics", GOLD, "--format=json"))
    assert parirala.Table(gold).to_json() == command_line("table", "build", GOLD)


def test_offsets_slice_the_text_and_children_cover_their_parent():
    text = "Ang cute ni Niño 😂 promise"
    (sentence,) = parirala.parse(text)
    assert [text[word.start : word.end] for word in sentence.words] == text.split()
    for phrase in sentence.phrases:
        assert [text[child.start : child.end] for child in phrase.children] != []
        assert " ".join(text[child.start : child.end] for child in phrase.children) == phrase.text
    assert sentence._repr_svg_().count("<svg") == 1


def test_a_pickled_parser_needs_none_of_its_files(tmp_path):
    lexicon, grammar = tmp_path / "words.tsv", tmp_path / "mine.grammar"
    lexicon.write_text("kape\tes\n")
    command_line("learn", GOLD, "--passes", "2", "-o", grammar)
    table = parirala.Table(parirala.read(GOLD)[:30])
    parser = parirala.Parser(grammar=grammar, lexicon=lexicon, table=table, one_per_line=True)
    lexicon.unlink()
    grammar.unlink()
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        parsed = pool.map(parser.parse, [*LINES, "", "kape"])
    assert trees(parsed) == trees(parser.parse_batch([*LINES, "", "kape"]))
    assert parsed[-1][0].words[0].lang == "es"
    assert pickle.loads(pickle.dumps(parser)).table == table


def test_dask_gives_the_table_of_one_process(tmp_path):
    for part in range(3):
        (tmp_path / f"{part}.txt").write_text("\n".join(LINES[part::3]) + "\n", encoding="utf-8")
    example, table = ROOT / "python/examples/dask_table.py", tmp_path / "table.json"
    subprocess.run([sys.executable, example, tmp_path / "*.txt", table], check=True)
    assert parirala.Table.open(table) == parirala.Table(parirala.Parser().parse_batch(LINES))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: parirala.Parser(grammar=TEXT), parirala.Error, "not a parirala grammar"),
        (lambda: parirala.read("missing.ptb"), FileNotFoundError, "missing.ptb"),
        (lambda: parirala.Parser().parse_batch(["Tara", float("nan")]), parirala.Error, "text 1 is nan"),
        (lambda: parirala.Parser().parse_batch("Tara"), parirala.Error, "use parse"),
        (lambda: parirala.parse("Tara")[0].format("xml"), parirala.Error, "brackets"),
        (lambda: parirala.score(parirala.read(GOLD), []), parirala.Error, "fewer trees than gold"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
