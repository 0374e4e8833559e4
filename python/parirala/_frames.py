"""DataFrames from the native module's columns."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy
import pandas  # type: ignore[import-untyped, unused-ignore]

from ._native import Parser, Sentence, _columns

# The other columns hold text.
_DTYPES = dict.fromkeys(["record", "sentence", "word", "phrase", "words", "start", "end"], "int64")
_PHRASE_DTYPES = _DTYPES | {"parent": "Int64", "confidence": "float32"}
_WORD_DTYPES = _DTYPES | {"head": "Int64"}


def frame(data: Iterable[Any], parser: Parser, of_phrases: bool) -> Any:
    if isinstance(data, Iterator):
        data = list(data)
    columns, sources = _columns(data if _is_parsed(data) else parser.parse_iter(data), of_phrases)
    dtypes = _PHRASE_DTYPES if of_phrases else _WORD_DTYPES
    rows = pandas.DataFrame({name: _array(*column, dtypes.get(name)) for name, column in columns.items()})

    source_of_row = numpy.repeat(numpy.arange(len(sources)), [count for _, count, _ in sources])
    for name, values in pandas.DataFrame([carried for _, _, carried in sources]).items():
        while name in rows:
            name = f"input_{name}"
        rows[name] = values.array.take(source_of_row)
    positions = numpy.array([position for position, _, _ in sources], dtype="int64")[source_of_row]
    rows.index = data.index.take(positions) if isinstance(data, pandas.Series) else positions
    return rows


def _is_parsed(data: Iterable[Any]) -> bool:
    """Goes by the first item that is not an empty cell."""
    if isinstance(data, Sentence):
        return True
    first = next(
        (item for item in data if isinstance(item, str | list | tuple | Sentence) or hasattr(item, "as_py")), ""
    )
    return isinstance(first, list | tuple | Sentence)


def _array(floats: bytes, texts: list[str], dtype: str | None) -> Any:
    values = numpy.frombuffer(floats)
    if dtype:
        return pandas.Series(values).astype(dtype)
    return pandas.Series(texts, dtype=str).array.take(numpy.nan_to_num(values, nan=-1).astype("int64"), allow_fill=True)
