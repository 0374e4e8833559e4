"""As much of CoNLL-U as the teacher needs. Its unit is the post: one run of words, with a root for each sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

ID, FORM, LEMMA, UPOS, FEATS, HEAD, DEPREL, MISC = 0, 1, 2, 3, 5, 6, 7, 9
NO_SPACE = "SpaceAfter=No"


@dataclass
class Post:
    """Lines, cut at tabs."""

    lines: list[list[str]]

    @property
    def words(self) -> list[list[str]]:
        return [line for line in self.lines if line[ID].isdigit()]

    def moved(self, by: int) -> "Post":
        """A copy without comments and empty nodes, with every word's number raised."""
        lines = [list(line) for line in self.lines if line[ID].replace("-", "").isdigit()]
        for line in lines:
            for column in ID, HEAD:
                line[column] = re.sub(r"[1-9]\d*", lambda number: str(int(number[0]) + by), line[column])
        return Post(lines)

    def starts(self) -> list[int]:
        """The index of each sentence's first word."""
        heads = [int(word[HEAD]) for word in self.words]

        def root(number: int) -> int:
            return root(heads[number - 1]) if heads[number - 1] else number

        roots = [0] + [root(number + 1) for number in range(len(heads))]
        return [index for index, (before, own) in enumerate(pairwise(roots)) if before != own]

    def sentences(self) -> Iterator["Post"]:
        for start, end in pairwise([*self.starts(), len(self.words)]):
            lines = [line for line in self.moved(0).lines if start < int(line[ID].split("-")[0]) <= end]
            yield Post(lines).moved(-start)

    def located(self) -> tuple[str, list[range]]:
        """The text as it was written, and the place of each word in it."""
        text, places, words = "", list[range](), self.words
        for line in self.lines:
            first, _, last = line[ID].partition("-")
            if not first.isdigit() or int(first) <= len(places):
                continue
            start, end = len(text), len(text) + len(line[FORM])
            for word, following in pairwise(words[int(first) - 1 : int(last)]) if last else ():
                length = len(word[FORM].lstrip("-")) - (word[FORM] + following[FORM]).endswith("n-ng")
                places.append(range(start, max(start + 1, min(start + length, end - 1))))
                start = min(places[-1].stop, end - 1)
            places.append(range(start, end))
            text += line[FORM] + ("" if NO_SPACE in line[MISC] else " ")
        return text.rstrip(), places

    def __str__(self) -> str:
        return "".join("\t".join(line) + "\n" for line in self.lines) + "\n"


def joined(sentences: Iterable[Post]) -> Post:
    post = Post([])
    for sentence in sentences:
        post.lines += sentence.moved(len(post.words)).lines
    return post


def read(path: Path) -> list[Post]:
    """Each block of the file, as it is."""
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [Post([line.split("\t") for line in block.split("\n")]) for block in blocks]


def read_paragraphs(path: Path) -> list[Post]:
    """The sentences from each `# newpar` to the next, as one post."""
    paragraphs: list[list[Post]] = []
    for sentence in read(path):
        if not paragraphs or any(line[0].startswith("# newpar") for line in sentence.lines):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return list(map(joined, paragraphs))


def write(path: Path, posts: Iterable[Post]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(map(str, posts))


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


def mark_language(word: list[str], language: str) -> None:
    mark = f"Lang={language}" if any(map(str.isalpha, word[FORM])) else "CSID=OTHER"
    word[MISC] = f"{word[MISC] or '_'}|{mark}".removeprefix("_|")


def unaccented(text: str) -> str:
    return text.translate(str.maketrans("áéíóúüñÁÉÍÓÚÜÑ", "aeiouunAEIOUUN"))
