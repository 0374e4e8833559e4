"""The teacher's network: two-way LSTM layers over XLM-R's vectors, and biaffine scores for arcs and relations."""

import zlib
from dataclasses import dataclass

import conll
import torch
from conll import DEPREL, FORM, HEAD, MISC, UPOS
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, gelu, pad
from torch.nn.utils.rnn import pad_sequence
from vectors import ONE

SPELLING_ROWS = 1 << 15
WIDTH, ARC_WIDTH, RELATION_WIDTH = 448, 256, 64
DROPOUT = 0.3
IGNORED = -100
# Distances from a word to its head are told apart up to this.
REACH = 20


@dataclass
class Example:
    post: conll.Post
    # A row of bytes for each word.
    vectors: Tensor
    spellings: Tensor


def spelling(form: str) -> list[int]:
    """XLM-R often gives a word and its linker one piece, so the parser also sees how each is spelled."""
    lower = form.lower()
    affixes = [f"{lower[:length]}>" for length in (2, 3, 4)] + [f"<{lower[-length:]}" for length in (2, 3, 4)]
    features = lower, *affixes, f"{form.istitle()} {form.isupper()} {form.isalpha()}"
    return [zlib.crc32(feature.encode()) % SPELLING_ROWS for feature in features]


def is_mark(word: list[str]) -> bool:
    """Punctuation and emoji, which take no part in a sentence's structure."""
    return word[UPOS] == "PUNCT" or (word[UPOS] == "SYM" and not any(map(str.isalnum, word[FORM])))


@dataclass
class Scores:
    """A parser's scores for a batch. Place 0 of each post stands for the root."""

    tags: Tensor
    languages: Tensor
    # Whether a word is the first of its sentence, marks aside: no, and yes.
    starts: Tensor
    arcs: Tensor
    # For each word and relation, a vector to be multiplied by its head's in `heads`.
    relation_vectors: Tensor
    heads: Tensor

    def relations(self, heads: Tensor) -> Tensor:
        return (self.relation_vectors * self.heads.take_along_dim(heads[..., None], 1)[:, :, None]).sum(-1).float()


class Parser(nn.Module):
    """Reads stored vectors that are `inputs` wide, of text that mixes the `native` language with English."""

    def __init__(self, inputs: int, tags: list[str], relations: list[str], native: str = "tl") -> None:
        super().__init__()
        self.tags, self.relations = tags, relations
        # What MISC says of a word's language.
        self.languages = f"Lang={native}", "Lang=en", "CSID=MIXED", "CSID=OTHER"
        self.narrow = nn.Linear(inputs, WIDTH)
        self.spellings = nn.Embedding(SPELLING_ROWS, 64)
        nn.init.normal_(self.spellings.weight, std=0.03)
        sizes = WIDTH + 64, WIDTH, WIDTH
        self.layers = nn.ModuleList(nn.LSTM(size, WIDTH // 2, batch_first=True, bidirectional=True) for size in sizes)
        self.tagger = nn.Linear(2 * WIDTH + 64, len(tags) + len(self.languages) + 2)
        self.views = nn.Linear(WIDTH, 2 * ARC_WIDTH + 2 * RELATION_WIDTH)
        self.arc_weights = nn.Parameter(torch.zeros(ARC_WIDTH + 1, ARC_WIDTH + 2 * REACH + 1))
        self.relation_weights = nn.Parameter(torch.zeros(RELATION_WIDTH + 1, len(relations) * (RELATION_WIDTH + 1)))

    def drop(self, values: Tensor, rate: float = DROPOUT) -> Tensor:
        """Hides the same channels all along a post."""
        return values * dropout(torch.ones_like(values[:, :1]), rate, self.training)

    def drop_rows(self, values: Tensor, rate: float) -> Tensor:
        return values * dropout(torch.ones_like(values[..., :1]), rate, self.training)

    @torch.autocast("cpu")
    def forward(self, batch: list[Example]) -> Scores:
        spellings = self.spellings(pad_sequence([example.spellings for example in batch], batch_first=True))
        vectors = pad_sequence([example.vectors for example in batch], batch_first=True) / ONE
        vectors = self.narrow(self.drop(self.drop_rows(vectors, 0.1), 0.2))
        words = pad(torch.cat([vectors, 3 * self.drop_rows(spellings, DROPOUT).sum(2)], -1), (0, 0, 1, 0))
        places = torch.arange(words.shape[1])
        is_padding = places > torch.tensor([len(example.vectors) for example in batch])[:, None]
        words = words.masked_fill(is_padding[..., None], 0)

        states = self.layers[0](self.drop(words, 0.2))[0]
        for layer in self.layers[1:]:
            states = states + layer(self.drop(states))[0]
        answers = self.tagger(self.drop(torch.cat([words, states], -1))).float()
        tags, languages, starts = answers.split([len(self.tags), len(self.languages), 2], -1)
        views = self.drop(gelu(self.views(self.drop(states))))
        dependents, heads, related, relating = views.split([ARC_WIDTH, ARC_WIDTH, RELATION_WIDTH, RELATION_WIDTH], -1)
        wanted, by_distance = (with_bias(dependents) @ self.arc_weights).split([ARC_WIDTH, 2 * REACH + 1], -1)
        distances = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        # No word heads itself, so that distance is free to stand for the root, which is as near to every word.
        by_distance = by_distance.take_along_dim(distances.index_fill(1, places[:1], REACH)[None], 2)
        arcs = (wanted @ heads.mT).float() / 4 + by_distance
        arcs = arcs.masked_fill(is_padding[:, None] | (distances == REACH), -1e4)
        relations = (with_bias(related) @ self.relation_weights).unflatten(-1, (len(self.relations), -1))
        return Scores(tags, languages, starts, arcs, relations, with_bias(relating))

    def answers(self, post: conll.Post) -> Tensor:
        """For each word: its tag, language, whether it starts a sentence, its head and its relation."""
        rows, starts, is_start = [[IGNORED] * 5], post.starts(), False
        for index, word in enumerate(post.words):
            is_start |= index in starts
            language = next((i for i, name in enumerate(self.languages) if name in word[MISC]), IGNORED)
            structure = [is_start, int(word[HEAD]), self.relations.index(word[DEPREL])]
            rows.append([self.tags.index(word[UPOS]), language, *([IGNORED] * 3 if is_mark(word) else structure)])
            is_start &= is_mark(word)
        return torch.tensor(rows)

    def loss(self, batch: list[Example]) -> Tensor:
        scores = self(batch)
        gold = pad_sequence([self.answers(example.post) for example in batch], batch_first=True, padding_value=IGNORED)
        relations = scores.relations(gold[..., 3].clamp(min=0))
        tasks = zip(
            (scores.tags, scores.languages, scores.starts, scores.arcs, relations), gold.unbind(-1), strict=True
        )
        losses = [cross_entropy(guess.flatten(0, 1), right.flatten(), reduction="sum") for guess, right in tasks]
        return torch.stack(losses).sum() / sum(len(example.vectors) for example in batch)


def with_bias(values: Tensor) -> Tensor:
    return pad(values, (0, 1), value=1.0)
