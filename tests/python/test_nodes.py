"""Sentences, words and phrases as Python objects, and as rows of DataFrames."""

import pickle
from collections.abc import Sequence
from pathlib import Path

import pandas
import pyarrow
import pytest

import parirala

CORPORA = Path(__file__).parents[2] / "corpora"
GOLD = parirala.read(CORPORA / "taglish.conllu")
# [S Nag-drive [NP siya] [S papunta [PP sa [NP [ADJP bago -ng] office]]] kahapon .]
FIRST = GOLD[0]


def test_a_sentence_is_a_sequence_of_words():
    assert len(FIRST) == 9
    assert list(FIRST) == FIRST.words == FIRST[:] == FIRST.words[:4] + FIRST.words[4:]
    assert [word.form for word in FIRST[-2:2:-2]] == ["kahapon", "-ng", "sa"]
    assert list(reversed(FIRST))[0] == FIRST[-1] and FIRST[3] in FIRST and GOLD[1][3] not in FIRST
    assert isinstance(FIRST.words, Sequence) and FIRST.words.index(FIRST[3]) == 3
    assert FIRST.words + GOLD[1].words == [*FIRST, *GOLD[1]]
    with pytest.raises(IndexError):
        FIRST[9]


def test_nodes_know_their_places():
    linker, office = FIRST[5:7]
    phrase = office.parent
    assert (linker.index, linker.span, linker.parent.label, linker.head.form) == (5, (5, 6), "ADJP", "bago")
    assert (phrase.label, phrase.span, phrase.head, phrase.parent.head) == ("NP", (4, 7), office, office)
    assert (office.relation, office.sentence, FIRST[0].head, FIRST.tree.parent) == ("obl", FIRST, None, None)
    for phrase in (phrase for sentence in GOLD for phrase in sentence.phrases):
        assert phrase.sentence.phrases[phrase.index] == phrase
        assert all(child.parent == phrase for child in phrase.children)
        assert phrase.head in phrase.words and phrase.head.head not in phrase.words


def test_nodes_compare_hash_and_pickle():
    (found, *_) = parirala.search("VERB <^ NP=who ?$ NUM=count", GOLD)
    assert found.captures == {"who": FIRST[1].parent, "count": None}
    nodes = [FIRST, GOLD[1], FIRST[0], FIRST[1], GOLD[1][0], FIRST.tree, FIRST[1].parent, found]
    copies = pickle.loads(pickle.dumps(nodes))
    assert copies == nodes and len({*nodes, *copies}) == len(nodes)
    assert copies[-1].captures == found.captures and copies[0].format("conllu") == FIRST.format("conllu")
    assert pickle.loads(pickle.dumps(FIRST.words)) == FIRST.words
    assert FIRST[0] != "Nag-drive"


def test_sequences_find_their_items_as_lists_do():
    copy = pickle.loads(pickle.dumps(FIRST))
    values = [*copy, *copy.phrases, *GOLD[1], *GOLD[1].phrases, *parirala.search("VERB", FIRST), "siya", None]
    for nodes in FIRST.phrases, *(it for phrase in FIRST.phrases for it in (phrase.words, phrase.children)):
        listed = list(nodes)
        assert listed == [nodes[at] for at in range(len(nodes))]
        assert [(it in nodes, nodes.count(it)) for it in values] == [(it in listed, listed.count(it)) for it in values]
        assert [nodes.index(node, -len(nodes)) for node in listed] == list(range(len(nodes)))
        with pytest.raises(ValueError, match="not in"):
            nodes.index(listed[-1], 0, -1)


def test_a_long_sentence_is_read_by_index(tmp_path):
    """Were any of these to go through the sentence, this would take an hour."""
    (tmp_path / "long.ptb").write_text("(S" + " (NP (NN a))" * 50_000 + ")")
    (sentence,), (copy,) = (parirala.read(tmp_path / "long.ptb") for _ in range(2))
    for at, word in enumerate(copy):
        assert word == sentence.words[at].parent.head and word in sentence and next(iter(sentence)).index == 0
        assert sentence.tree.children.index(word.parent) == at and sentence.text[word.start] == "a"


@pytest.mark.parametrize("column", [list, pandas.Series, pyarrow.array, lambda cells: pyarrow.chunked_array([cells])])
def test_an_empty_cell_has_no_sentences(column):
    parsed = parirala.Parser().parse_batch(column(["Tara", None, "Sige"]))
    assert [[(sentence.record, sentence.text) for sentence in cell] for cell in parsed] == [
        [(1, "Tara")],
        [],
        [(3, "Sige")],
    ]
    assert parirala.word_frame(column([None, "Sige"])).index.tolist() == [1]


def test_every_kind_of_empty_cell_is_one():
    assert parirala.Parser().parse_batch([None, float("nan"), pandas.NA, pandas.NaT]) == [[]] * 4


@pytest.mark.parametrize("table", [dict, pandas.DataFrame, pyarrow.table])
def test_a_whole_table_is_refused(table):
    for call in parirala.Parser().parse_batch, parirala.word_frame:
        with pytest.raises(TypeError, match="column of texts"):
            call(table({"review": ["Tara"]}))


def test_rows_of_texts_parsed_one_by_one_have_their_records_in_order():
    parsed = pandas.Series(["Tara na. Sige po.", "Salamat", "Ingat"]).apply(parirala.parse)
    for sentences in parsed, parsed.explode():
        rows = parirala.phrase_rows(sentences)
        assert sorted({(row["record"], row["sentence"]) for row in rows}) == [(1, 1), (1, 2), (2, 3), (3, 4)]


def test_frames_keep_the_callers_index():
    index = pandas.MultiIndex.from_tuples([("a", 7), ("b", 7), ("a", 7)], names=["shop", "id"])
    texts = pandas.Series(["Tara na", None, "Sige"], index=index)
    words = parirala.word_frame(texts)
    assert words.index.equals(index[[0, 0, 2]]) and words.index.names == ["shop", "id"]
    assert words["form"].tolist() == ["Tara", "na", "Sige"] and words["record"].tolist() == [1, 1, 3]
    assert parirala.word_frame(texts.map(parirala.parse, na_action="ignore")).equals(words)
    assert set(parirala.phrase_frame(texts).index) == {("a", 7)}
    assert parirala.word_frame(texts[:0]).dtypes.equals(words.dtypes)


def test_frames_have_the_rows_of_csv_output():
    rows, frame = parirala.phrase_rows(GOLD[1:]), parirala.phrase_frame(GOLD[1:])
    assert frame.astype(object).where(frame.notna(), None).to_dict("records") == rows
    words = parirala.word_frame(iter(GOLD[:1]))
    assert words["head"].tolist()[:3] == [pandas.NA, 1, 1] and set(words["sent_id"]) == {"chat-1"}
    assert set(words["text_number"]) == {1}


def test_a_carried_column_takes_no_name_of_ours(tmp_path):
    (tmp_path / "rows.csv").write_text("label,text\ngood,Ang ganda\n")
    top = parirala.phrase_frame(parirala.Parser().parse_file(tmp_path / "rows.csv")).iloc[0]
    assert top["input_label"] == "good" != top["label"]
