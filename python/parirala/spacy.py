"""The spaCy component `parirala`. Installing the package registers it, as does importing this module."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.parts_of_speech import IDS as UPOS  # type: ignore[import-not-found, unused-ignore]
from spacy.tokens import Doc, Span, Token

from ._native import Parser, Sentence, Word

_NOMINAL = {"NOUN", "PROPN", "PRON"}
_PART_OF_A_NOUN = {"flat", "compound", "fixed", "goeswith"}


class _Token(NamedTuple):
    text: str
    has_space: bool
    # None for what lies between words: more white space than one space, or markup.
    word: Word | None


class Component:
    """Replaces a Doc with one that has the same text, and our words and annotation."""

    def __init__(self, parser: Parser) -> None:
        _add_extensions()
        self.parser = parser

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self.parser.parse(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        docs, ahead = tee(docs)
        return map(_annotated, docs, self.parser.parse_iter(doc.text for doc in ahead))


@Language.factory(
    "parirala",
    default_config={"grammar": None, "lexicon": None, "one_per_line": False},
    assigns=["token.pos", "token.tag", "token.lemma", "token.norm", "token.head", "token.dep", "doc.sents"],
    retokenizes=True,
)
def make_component(nlp: Language, name: str, grammar: str | None, lexicon: Any, one_per_line: bool) -> Component:
    nlp.vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]
    return Component(Parser(grammar=grammar, lexicon=lexicon, one_per_line=one_per_line))


def _add_extensions() -> None:
    Token.set_extension("lang", default=None, force=True)
    Doc.set_extension("phrases", getter=_phrases, force=True)
    Span.set_extension("phrases", getter=_phrases, force=True)


def _spans_inside(doclike: Doc | Span, key: str) -> list[Span]:
    whole = doclike[:]
    spans = whole.doc.spans.get(key, [])
    # They are in the order of their starts.
    first, last = (bisect_left(spans, edge, key=lambda span: span.start) for edge in (whole.start, whole.end))
    return [span for at in range(first, last) if (span := spans[at]).end <= whole.end]


def _phrases(doclike: Doc | Span) -> list[Span]:
    return _spans_inside(doclike, "phrases")


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    return ((span.start, span.end, span.label) for span in _spans_inside(doclike, "noun_chunks"))


def _tokens(text: str, sentences: list[Sentence]) -> Iterator[_Token]:
    at = 0
    for word in (word for sentence in sentences for word in sentence):
        if at < word.start:
            yield _Token(text[at : word.start], False, None)
        has_space = text.startswith(" ", word.end)
        yield _Token(text[word.start : word.end], has_space, word)
        at = word.end + has_space
    if at < len(text):
        yield _Token(text[at:], False, None)


def _annotated(given: Doc, sentences: list[Sentence]) -> Doc:
    tokens = list(_tokens(given.text, sentences))
    # A word's start tells it from every other in the text.
    places = {token.word.start: place for place, token in enumerate(tokens) if token.word}
    doc = Doc(
        given.vocab, [token.text for token in tokens], [token.has_space for token in tokens], **_syntax(tokens, places)
    )
    for token, (text, _, word) in zip(doc, tokens, strict=True):
        tag = (word.pos or "") if word else "SPACE" if text.isspace() else "X"
        token.tag_, token.pos_ = tag, tag if tag in UPOS else ""
        token.lemma_ = (word and (word.lemma or word.normal)) or text
        if word:
            token.norm_, token._.lang = word.normal or token.norm_, word.lang

    def span(first: Word, last: Word, label: str | None) -> Span:
        return Span(doc, places[first.start], places[last.start] + 1, label or "X")

    doc.spans["phrases"] = [span(p.words[0], p.words[-1], p.label) for sentence in sentences for p in sentence.phrases]
    doc.spans["noun_chunks"] = [span(*ends, "NP") for sentence in sentences for ends in _base_noun_phrases(sentence)]
    # Values set on the tokens that were replaced have an offset in their key, and would land on the wrong ones.
    doc.user_data.update(
        {key: it for key, it in given.user_data.items() if not isinstance(key, tuple) or key[-2] is None}
    )
    doc.cats, doc._context = given.cats, given._context
    return doc


def _syntax(tokens: list[_Token], places: dict[int, int]) -> dict[str, Any]:
    """Heads and relations, from which spaCy knows the sentences, or else only where those start."""
    words = [token.word for token in tokens]
    if not all(word.relation for word in words if word):
        first = min(places.values())
        starts = [word is not None and word.index == 0 and place > first for place, word in enumerate(words)]
        return {"sent_starts": [True, *starts[1:]]}
    heads, relations, nearest = [], [], min(places.values(), default=0)
    for place, word in enumerate(words):
        nearest = place if word else nearest
        heads.append(places[word.head.start] if word and word.head else nearest)
        relations.append("ROOT" if heads[-1] == place else word.relation if word else "dep")
    return {"heads": heads, "deps": relations}


def _base_noun_phrases(sentence: Sentence) -> Iterator[tuple[Word, Word]]:
    """The first and last word of each NP up to its noun. As in spaCy, none overlap."""
    free = 0
    for phrase in sentence.phrases:
        (start, end), last = phrase.span, phrase.head.index
        if phrase.label == "NP" and start >= free and phrase.head.pos in _NOMINAL:
            while last + 1 < end and (sentence[last + 1].relation or "").split(":")[0] in _PART_OF_A_NOUN:
                last += 1
            yield sentence[start], sentence[last]
            free = last + 1
