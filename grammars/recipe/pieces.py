"""From words to XLM-R's pieces, and back."""

from typing import Any

import conll
import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoTokenizer


class Pieces:
    def __init__(self, pretrained: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(pretrained)

    def count(self, post: conll.Post) -> int:
        return len(self.tokenizer.tokenize(post.located()[0]))

    def cut(self, posts: list[conll.Post]) -> tuple[Any, list[Tensor]]:
        """The model's input, and for each post a matrix that gives a word the mean of the pieces it overlaps."""
        texts, places = zip(*(post.located() for post in posts), strict=True)
        settings = {"truncation": True, "padding": True, "return_offsets_mapping": True, "return_tensors": "pt"}
        inputs = self.tokenizer(list(texts), **settings)
        means = []
        for piece, words in zip(inputs.pop("offset_mapping"), places, strict=True):
            word = torch.tensor([(place.start, place.stop) for place in words])
            means.append(normalize(((piece[:, 0] < word[:, 1:]) & (piece[:, 1] > word[:, :1])).float(), p=1))
        return inputs, means
