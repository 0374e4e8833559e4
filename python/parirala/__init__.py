"""A fast constituency parser for Taglish and other code-switched text."""

from functools import cache

from ._native import Error, Parser, Phrase, Sentence, Table, Word, metrics, phrase_rows, read, score, search

__all__ = [
    "Error",
    "Parser",
    "Phrase",
    "Sentence",
    "Table",
    "Word",
    "metrics",
    "parse",
    "phrase_rows",
    "read",
    "score",
    "search",
]

_builtin = cache(Parser)


def parse(text: str) -> list[Sentence]:
    """The sentences of one text, by the built-in Taglish parser."""
    return _builtin().parse(text)
