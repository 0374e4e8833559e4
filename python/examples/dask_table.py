"""Parses text files on a Dask cluster, a partition a task, and merges the partitions' adjacency tables.

python dask_table.py 'corpus/*.txt' corpus.table.json [SCHEDULER_ADDRESS]
"""

import operator
import sys
from collections.abc import Iterable
from pathlib import Path

import dask.bag
from distributed import Client

from parirala import Parser, Table


def count(lines: Iterable[str], parser: Parser) -> list[Table]:
    # One thread, because Dask already runs a task on each core.
    return [Table(parser.parse_batch(lines, threads=1))]


def main(files: str, output: str, scheduler: str | None = None) -> None:
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(scheduler) if scheduler else Client(**local):
        tables = dask.bag.read_text(files, blocksize="4 MB").map_partitions(count, Parser())
        Path(output).write_text(tables.fold(operator.add).compute().to_json(), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
