"""DataFrames from the native module's columns."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy
import pandas  # type: ignore[import-untyped, unused-ignore]

from ._native import Parser, Sentence, _columns

# The other columns hold text.
_DTYPES = dict.fromkeys(["record", "sentence", "word", "phrase", "words", "start", "end"], "int64")
_PHRASE_DTYPES = _DTYPES | {"parent": "Int64", "confidence": "float32"}
_WORD_DTYPES = _DTYPES | {"head": "Int64", "text_number": "int64"}


def frame(data: Iterable[Any], parser: Parser, of_phrases: bool) -> Any:
    if isinstance(data, Iterator):
        data = list(data)
    columns, sources, carried = _columns(data if _is_parsed(data) else parser.parse_iter(data), of_phrases)
    dtypes = _PHRASE_DTYPES if of_phrases else _WORD_DTYPES
    # Each raw column is freed as soon as it has been used.
    arrays = {name: _array(*columns.pop(name), dtypes.get(name)) for name in list(columns)}

    positions, counts, records = numpy.frombuffer(sources, "int64").reshape(-1, 3).T
    record_of_row = records.repeat(counts)
    for name, values in pandas.DataFrame(carried).items():
        while name in arrays:
            name = f"input_{name}"
        arrays[name] = values.array.take(record_of_row)
    rows, positions = pandas.DataFrame(arrays, copy=False), positions.repeat(counts)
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


def _array(raw: bytearray, texts: list[str], dtype: str | None) -> Any:
    numbers = numpy.frombuffer(raw, "int64")
    match dtype:
        case "int64":
            return numbers
        case "Int64":
            return pandas.arrays.IntegerArray(numbers, numbers < 0)
        case "float32":
            return numbers.view("float64").astype(dtype)
    return pandas.Series(texts, dtype=str).array.take(numbers, allow_fill=True)
