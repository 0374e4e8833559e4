"""The teachers' network: three two-way LSTM layers over XLM-R's vectors, and biaffine scores for arcs and relations."""

import zlib
from dataclasses import dataclass

import conll
import torch
from conll import DEPREL, HEAD, UPOS
from pieces import Pieces
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, gelu, pad
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel
from vectors import ONE

TUNED = "FacebookAI/xlm-roberta-base"
SPELLING_ROWS = 1 << 14
WIDTH, ARC_WIDTH, NAME_WIDTH = 384, 256, 64
DROPOUT = 0.33
IGNORED = -100
# Distances from a word to its head are told apart up to this.
REACH = 20


@dataclass
class Example:
    sentence: conll.Sentence
    # A row of bytes for each word. It has no columns for a teacher that tunes its own transformer.
    vectors: Tensor
    spellings: Tensor


def spelling(form: str) -> list[int]:
    """XLM-R often gives a word and its linker one piece, so the parser also sees how each is spelled."""
    lower = form.lower()
    features = lower, f"{lower[:3]}>", f"<{lower[-2:]}", f"{form.istitle()} {form.isupper()} {form.isalpha()}"
    return [zlib.crc32(feature.encode()) % SPELLING_ROWS for feature in features]


def relation(word: list[str]) -> str:
    return word[DEPREL].partition(":")[0]


@dataclass
class Scores:
    """A parser's opinions of a batch. Place 0 of each sentence is its root."""

    tags: Tensor
    arcs: Tensor
    # For each word and relation, a vector to be multiplied by its head's in `heads`.
    relations: Tensor
    heads: Tensor

    def names(self, chosen: Tensor) -> Tensor:
        return (self.relations @ self.heads.take_along_dim(chosen[..., None], 1)[..., None]).squeeze(-1)


class Parser(nn.Module):
    """Reads stored vectors that are `inputs` wide, or else those of the first `tuned_layers` of its own XLM-R."""

    def __init__(self, inputs: int, tuned_layers: int, tags: list[str], relations: list[str]) -> None:
        super().__init__()
        self.tags, self.relations, self.transformer = tags, relations, None
        if tuned_layers:
            self.pieces = Pieces(TUNED)
            self.transformer = AutoModel.from_pretrained(TUNED, num_hidden_layers=tuned_layers, add_pooling_layer=False)
            self.transformer.embeddings.requires_grad_(False)
            inputs = self.transformer.config.hidden_size
        self.narrow = nn.Linear(inputs, WIDTH)
        self.spellings = nn.Embedding(SPELLING_ROWS, 64)
        nn.init.normal_(self.spellings.weight, std=0.05)
        self.layers = nn.ModuleList(
            nn.LSTM(size, WIDTH // 2, batch_first=True, bidirectional=True) for size in (WIDTH + 64, WIDTH, WIDTH)
        )
        self.tagger = nn.Linear(2 * WIDTH, len(tags))
        self.views = nn.Linear(WIDTH, 2 * ARC_WIDTH + 2 * NAME_WIDTH)
        self.attraction = nn.Parameter(torch.zeros(ARC_WIDTH + 1, ARC_WIDTH + 2 * REACH + 1))
        self.naming = nn.Parameter(torch.zeros(NAME_WIDTH + 1, len(relations) * (NAME_WIDTH + 1)))

    def drop(self, values: Tensor, rate: float = DROPOUT) -> Tensor:
        """Hides the same channels all along a sentence."""
        return values * dropout(torch.ones_like(values[:, :1]), rate, self.training)

    def vectors(self, batch: list[Example]) -> list[Tensor]:
        if self.transformer is None:
            return [example.vectors / ONE for example in batch]
        pieces, means = self.pieces.cut([example.sentence for example in batch])
        return [mean @ states for mean, states in zip(means, self.transformer(**pieces).last_hidden_state, strict=True)]

    def forward(self, batch: list[Example]) -> Scores:
        vectors = pad_sequence(self.vectors(batch), batch_first=True)
        spellings = self.spellings(pad_sequence([example.spellings for example in batch], batch_first=True))
        spellings = (spellings * dropout(torch.ones_like(spellings[..., :1]), DROPOUT, self.training)).sum(2)
        vectors = vectors * dropout(torch.ones_like(vectors[..., :1]), 0.1, self.training)
        words = pad(torch.cat([self.narrow(self.drop(vectors, 0.2)), 3 * spellings], -1), (0, 0, 1, 0))
        places = torch.arange(words.shape[1])
        is_padding = places > torch.tensor([len(example.vectors) for example in batch])[:, None]
        words = words.masked_fill(is_padding[..., None], 0)

        states = self.layers[0](self.drop(words, 0.2))[0]
        for layer in self.layers[1:]:
            states = states + layer(self.drop(states))[0]
        tags = self.tagger(self.drop(torch.cat([words[..., :WIDTH], states], -1)))
        views = self.drop(gelu(self.views(self.drop(states))))
        dependents, heads, named, naming_heads = views.split([ARC_WIDTH, ARC_WIDTH, NAME_WIDTH, NAME_WIDTH], -1)
        wanted, by_distance = (with_bias(dependents) @ self.attraction).split([ARC_WIDTH, 2 * REACH + 1], -1)
        distances = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        arcs = wanted @ heads.mT / 4 + by_distance.take_along_dim(distances[None], 2)
        arcs = arcs.masked_fill(is_padding[:, None] | (distances == REACH), -1e4)
        relations = (with_bias(named) @ self.naming).unflatten(-1, (len(self.relations), -1))
        return Scores(tags, arcs, relations, with_bias(naming_heads))

    def loss(self, batch: list[Example]) -> Tensor:
        scores = self(batch)
        gold = torch.full((*scores.tags.shape[:2], 3), IGNORED)
        for row, example in enumerate(batch):
            words = example.sentence.words
            answers = [(self.tags.index(w[UPOS]), int(w[HEAD]), self.relations.index(relation(w))) for w in words]
            gold[row, 1 : len(words) + 1] = torch.tensor(answers)
        tasks = zip((scores.tags, scores.arcs, scores.names(gold[..., 1].clamp(min=0))), gold.unbind(-1), strict=True)
        return torch.stack([cross_entropy(guess.flatten(0, 1), right.flatten()) for guess, right in tasks]).sum()


def with_bias(values: Tensor) -> Tensor:
    return pad(values, (0, 1), value=1.0)
