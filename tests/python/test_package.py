"""The Python package, against the command line."""

import doctest
import itertools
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
REVIEWS = ROOT / "corpora/reviews.csv"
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


def test_the_version_is_the_command_lines():
    assert parirala.__version__ in command_line("--version").split()


def test_a_builtin_grammar_is_named_and_pickles_by_its_name():
    parser = parirala.Parser(grammar="taglish", heads=False)
    pickled = pickle.dumps(parser)
    assert len(pickled) < 1000
    assert trees([pickle.loads(pickled).parse(LINES[0])]) == trees([parirala.parse(LINES[0])])
    assert pickle.loads(pickled).parse(LINES[0])[0][0].relation is None


def test_parses_have_the_heads_and_lemmas_of_the_command_line():
    expected = [
        word for line in command_line("parse", TEXT, "-f", "json").splitlines() for word in json.loads(line)["words"]
    ]
    words = [word for sentence in parirala.Parser().parse_file(TEXT) for word in sentence]
    found = [(word.head and word.head.index, word.relation, word.lemma) for word in words]
    assert found == [(word["head"], word["relation"], word["lemma"]) for word in expected]


def test_a_grammar_without_heads_says_so():
    (sentence,) = parirala.Parser(grammar=ROOT / "tests/stored/v1/sample.grammar").parse("Kumain ang bata")
    with pytest.raises(parirala.Error, match="no heads"):
        _ = sentence[0].head
    assert sentence.tree.head in sentence


def test_a_lexicon_may_be_a_dict():
    parser = parirala.Parser(lexicon={"kape": "es", "cp": ("en", "NOUN", "cellphone"), "ko": [None, "X"]})
    kape, cp, ko = pickle.loads(pickle.dumps(parser)).parse("kape cp ko")[0]
    assert (kape.lang, cp.lang, cp.pos, cp.normal, ko.pos) == ("es", "en", "NOUN", "cellphone", "X")


def test_a_stream_reads_only_a_little_ahead():
    numbers = itertools.count()
    texts = (f"Salamat {number}" + " " * 500 for number in numbers)
    stream = parirala.Parser(one_per_line=True).parse_iter(texts, threads=2)
    texts = [sentence.text for (sentence,) in itertools.islice(stream, 300)]
    assert texts == [f"Salamat {number}" for number in range(300)]
    assert next(numbers) < 1500


def test_a_stream_raises_each_error_in_its_turn_and_goes_on(tmp_path):
    (tmp_path / "t.tsv").write_bytes(b"isa\ttl\n\nPara\xf1aque\ttl\n\ntatlo\ttl\n")
    parser = parirala.Parser()
    of_texts = map(lambda sentences: sentences[0], parser.parse_iter(["isa", 2, "tatlo"]))
    for stream, cause in (of_texts, "text 1 is 2"), (parser.iter_file(tmp_path / "t.tsv"), "t.tsv:3.*encoding="):
        assert next(stream).text == "isa"
        with pytest.raises(parirala.Error, match=cause):
            next(stream)
        assert [sentence.text for sentence in stream] == ["tatlo"]


def test_files_are_read_with_the_command_lines_options(tmp_path):
    turns, rows = tmp_path / "talk.cha", tmp_path / "rows.csv"
    turns.write_text("@Begin\n@Languages:\ttgl, eng\n*ANA:\tsige [/] sige bye@s .\n%eng:\tokay bye\n@End\n")
    rows.write_text("ana,salamat po\nben,ang bilis\n")
    (sentence,) = parirala.read(turns)
    assert [(word.form, word.lang) for word in sentence[:2]] == [("sige", "tgl"), ("bye", "eng")]
    assert sentence.columns["speaker"] == "ANA"
    assert len(parirala.read(turns, retracings=True)[0]) == len(sentence) + 1
    assert parirala.read(turns, rename={"eng": "es"})[0][1].lang == "es"
    parsed = parirala.Parser().parse_file(rows, no_header=True, column=2)
    assert [sentence.text for sentence in parsed] == ["salamat po", "ang bilis"]


def test_texts_parsed_apart_have_no_switch_between_them():
    texts = ["Kumain na ako.", "I already ate."]
    apart = [parirala.parse(text) for text in texts]
    for sentences in apart, sum(apart, []), pickle.loads(pickle.dumps(apart)):
        assert parirala.metrics(sentences) == parirala.metrics(parirala.Parser().parse_batch(texts))
    assert parirala.metrics(apart)["i_index"] == 0


def test_text_in_none_of_the_grammars_languages_is_not_measured(tmp_path):
    (tmp_path / "t.tsv").write_text("sige\ttl\nokay\ten\n" + "hola\tund\n" * 3)
    with pytest.raises(parirala.Error, match="3 of 5 words.*allow_und=True"):
        parirala.metrics(parirala.read(tmp_path / "t.tsv"))
    assert parirala.metrics(parirala.read(tmp_path / "t.tsv"), allow_und=True)["m_index"] == 1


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
        (lambda: parirala.Parser().parse_batch(["Tara", 5]), parirala.Error, "text 1 is 5"),
        (lambda: parirala.Parser().parse_batch("Tara"), parirala.Error, "use parse"),
        (lambda: parirala.parse("Tara")[0].format("xml"), parirala.Error, "brackets"),
        (lambda: parirala.Parser().parse_file(REVIEWS, column="nope"), parirala.Error, "nope"),
        (lambda: parirala.read(GOLD, colum="text"), TypeError, "colum"),
        (lambda: parirala.metrics(["Tara na"]), TypeError, "parse_batch"),
        (lambda: parirala.Parser(lexicon={"jeep": 5}), parirala.Error, "give `jeep` a language"),
        (lambda: parirala.score(parirala.read(GOLD), []), parirala.Error, "fewer trees than gold"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
