"""Gives each word of some CoNLL-U files a vector from XLM-R, and stores those of NAME.conllu as NAME.npy.

This is the slow part of the teacher. XLM-R is not trained, so it need read each text only once.
"""

import argparse
from pathlib import Path

import conll
import numpy as np
import torch
from pieces import Pieces
from torch import Tensor
from transformers import AutoModel

BATCH_PIECES = 900
# The layers below the top are averaged with it, since each knows something else about syntax.
AVERAGED_LAYERS = 6
# A standard deviation of 1, in a stored byte.
ONE = 24


class Encoder:
    def __init__(self, pretrained: str, layers: int, typical: list[conll.Post]) -> None:
        self.pieces = Pieces(pretrained)
        self.model = AutoModel.from_pretrained(pretrained, num_hidden_layers=layers, add_pooling_layer=False)
        self.model.eval().bfloat16()
        # A few of XLM-R's channels are huge, and would leave the others no precision in a byte.
        pieces, means = self.pieces.cut(typical[:: len(typical) // 60 + 1])
        states = self.states(pieces)[:, torch.stack([mean.any(0) for mean in means])]
        self.mean, self.deviation = states.mean(1)[:, None, None], states.std(1)[:, None, None]

    def states(self, pieces: dict[str, Tensor]) -> Tensor:
        return torch.stack(self.model(**pieces, output_hidden_states=True).hidden_states[-AVERAGED_LAYERS:]).float()

    def encode(self, posts: list[conll.Post]) -> Tensor:
        """A row for each word."""
        sizes = [self.pieces.count(post) + 2 for post in posts]
        vectors = {}
        for batch in conll.batches(sorted(range(len(sizes)), key=sizes.__getitem__), sizes, BATCH_PIECES):
            pieces, means = self.pieces.cut([posts[index] for index in batch])
            states = ((self.states(pieces) - self.mean) / self.deviation).mean(0)
            for index, mean, row in zip(batch, means, states, strict=True):
                vectors[index] = (ONE * mean @ row).round().clamp(-127, 127).to(torch.int8)
        return torch.cat([vectors[index] for index in range(len(sizes))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("typical", type=Path, help="the treebank that sets the vectors' scale; always give the same")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--pretrained", default="FacebookAI/xlm-roberta-large")
    parser.add_argument("--layers", type=int, default=13)
    args = parser.parse_args()
    torch.set_grad_enabled(False)
    encoder = Encoder(args.pretrained, args.layers, conll.read(args.typical))
    for path in args.files:
        np.save(path.with_suffix(".npy"), encoder.encode(conll.read(path)).numpy())
        print(path, flush=True)


if __name__ == "__main__":
    main()
