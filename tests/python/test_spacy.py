"""The spaCy component."""

import pickle
from pathlib import Path

import pytest
import spacy
from spacy import displacy
from spacy.matcher import DependencyMatcher, Matcher
from spacy.tokens import Doc, DocBin

import parirala
import parirala.spacy

ROOT = Path(__file__).parents[2]
GOLD = parirala.read(ROOT / "corpora/taglish.conllu")


def pipeline(**config):
    nlp = spacy.blank("tl")
    nlp.add_pipe("parirala", config=config)
    return nlp


def gold_doc(sentence, after=""):
    nlp = pipeline()
    return parirala.spacy._annotated(nlp.make_doc(sentence.text + after), [sentence])


@pytest.mark.parametrize("grammar", [None, str(ROOT / "tests/stored/v1/sample.grammar")])
def test_a_doc_has_the_text_as_given_and_our_sentences(grammar):
    texts = [
        "",
        " ",
        "\n Ngayong  week\u00a0na.\r\n\nSige 👍🏽 po ",
        "it&#39;s ok<br />na\u200blang",
        "Tara na. Uwi na ako.",
    ]
    nlp, parser = pipeline(grammar=grammar), parirala.Parser(grammar=grammar)
    for text, piped in zip(texts, nlp.pipe(texts), strict=True):
        doc, sentences = nlp(text), [sentence for sentence in parser.parse(text) if sentence]
        assert doc.text == text and doc.to_json() == piped.to_json()
        found = [[(token.idx, token.pos_) for token in span if token._.lang] for span in doc.sents if sentences]
        assert found == [[(word.start, word.pos) for word in sentence] for sentence in sentences]


def test_annotation_is_in_spacys_terms():
    doc = gold_doc(GOLD[0], "\n")
    assert [token.text for token in doc[4:7]] == ["bago", "ng", "office"]
    assert [(token.dep_, token.head.i) for token in doc[:2]] == [("ROOT", 0), ("nsubj", 0)]
    assert [token._.lang for token in doc[:2]] == ["mixed", "tl"] and doc[-1].pos_ == "SPACE"
    assert [span.text for span in doc.noun_chunks] == ["siya", "bagong office"]
    assert [(span.label_, span.text) for span in doc[4:7]._.phrases] == [("NP", "bagong office"), ("ADJP", "bagong")]
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(doc.vocab)
    assert [span.text for span in stored.noun_chunks] == ["siya", "bagong office"] and stored[6]._.lang == "en"


def test_noun_chunks_never_overlap():
    for doc in map(gold_doc, GOLD):
        inside = [token.i for span in doc.noun_chunks for token in span]
        assert inside == sorted(set(inside))


def test_matchers_and_displacy_work():
    doc = gold_doc(GOLD[0])
    matcher, by_heads = Matcher(doc.vocab), DependencyMatcher(doc.vocab)
    matcher.add("loan", [[{"POS": "PART"}, {"POS": "NOUN", "_": {"lang": "en"}}]])
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"POS": "VERB"}}
    by_heads.add(
        "who", [[verb, {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "who", "RIGHT_ATTRS": {"DEP": "nsubj"}}]]
    )
    assert [span.text for span in matcher(doc, as_spans=True)] == ["ng office"]
    assert [tokens for _, tokens in by_heads(doc)] == [[0, 1]]
    assert "nsubj" in displacy.render(doc, style="dep")
    assert "ADJP" in displacy.render(doc, style="span", options={"spans_key": "phrases"})


def test_the_builtin_model_gives_dependencies_and_lemmas():
    doc = pipeline()("Binili ko ang bag.")
    assert (doc[0].dep_, doc[0].lemma_, doc[3].head) == ("ROOT", "bili", doc[0])


def test_a_pipeline_keeps_contexts_and_can_be_stored(tmp_path):
    Doc.set_extension("source", default=None, force=True)
    nlp = pipeline(lexicon={"kape": "es"})
    given = nlp.make_doc("kape")
    given._.source = "menu"
    ((doc, context),) = nlp.pipe([(given, 7)], as_tuples=True)
    assert (context, doc._.source) == (7, "menu")
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert copy("kape")[0]._.lang == "es"
