"""As much of CoNLL-U as the teacher needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

ID, FORM, UPOS, HEAD, DEPREL, MISC = 0, 1, 3, 6, 7, 9
NO_SPACE = "SpaceAfter=No"


@dataclass
class Sentence:
    """Lines, cut at tabs."""

    lines: list[list[str]]

    @property
    def words(self) -> list[list[str]]:
        return [line for line in self.lines if line[ID].isdigit()]

    def bare(self) -> "Sentence":
        """A copy without the comments and languages that parirala wrote, which `learn` would take for annotation."""
        rows = [line for line in self.lines if not line[ID].startswith("#")]
        return Sentence([[*row[:MISC], NO_SPACE if NO_SPACE in row[MISC] else "_"] for row in rows])

    def located(self) -> tuple[str, list[range]]:
        """The text as it was written, and the place of each word in it."""
        text, places = "", list[range]()
        for line in self.lines:
            first, _, last = line[ID].partition("-")
            if not first.isdigit() or int(first) <= len(places):
                continue
            start, end = len(text), len(text) + len(line[FORM])
            for word in self.words[int(first) : int(last)] if last else ():
                places.append(range(start, max(start + 1, end - len(word[FORM].lstrip("-")))))
                start = min(places[-1].stop, end - 1)
            places.append(range(start, end))
            text += line[FORM] + ("" if NO_SPACE in line[MISC] else " ")
        return text.rstrip(), places

    def __str__(self) -> str:
        return "".join("\t".join(line) + "\n" for line in self.lines) + "\n"


def read(path: Path) -> list[Sentence]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [Sentence([line.split("\t") for line in block.split("\n")]) for block in blocks]


def write(path: Path, sentences: Iterable[Sentence]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(map(str, sentences))


def batches(indices: Iterable[int], sizes: list[int], total: int) -> Iterator[list[int]]:
    """Cuts `indices`, which run from small to large, into batches of about `total` in size."""
    batch: list[int] = []
    for index in indices:
        batch.append(index)
        if len(batch) * sizes[index] >= total:
            yield batch
            batch = []
    if batch:
        yield batch
