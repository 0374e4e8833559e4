"""A fast constituency parser for Taglish and other code-switched text."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from ._native import (
    Error,
    Nodes,
    Parser,
    Phrase,
    Sentence,
    Table,
    Word,
    __version__,
    metrics,
    phrase_rows,
    read,
    score,
    search,
)

__all__ = [
    "Error",
    "Nodes",
    "Parser",
    "Phrase",
    "Sentence",
    "Table",
    "Word",
    "__version__",
    "metrics",
    "parse",
    "phrase_frame",
    "phrase_rows",
    "read",
    "score",
    "search",
    "word_frame",
]

Sequence.register(Nodes)
_builtin = cache(Parser)


def parse(text: str) -> list[Sentence]:
    """The sentences of one text, by the built-in Taglish parser."""
    return _builtin().parse(text)


def word_frame(data: Iterable[Any], *, parser: Parser | None = None) -> Any:
    """A pandas DataFrame with a row for each word of some texts or sentences, under the index of a Series."""
    from ._frames import frame

    return frame(data, parser or _builtin(), of_phrases=False)


def phrase_frame(data: Iterable[Any], *, parser: Parser | None = None) -> Any:
    """The same as `word_frame`, with a row for each phrase."""
    from ._frames import frame

    return frame(data, parser or _builtin(), of_phrases=True)
