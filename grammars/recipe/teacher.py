"""Trains a slow, accurate dependency parser, for `label.py` to label text with."""

import argparse
import random
from pathlib import Path

import conll
import numpy as np
import torch
from biaffine import Example, Parser, spelling
from conll import DEPREL, FORM, UPOS
from torch import nn

RATE = 2.5e-3
BATCH_WORDS = 550


def read(path: Path) -> list[Example]:
    posts = conll.read(path)
    sizes = [len(post.words) for post in posts]
    stored = torch.from_numpy(np.load(path.with_suffix(".npy")))
    spellings = (torch.tensor([spelling(word[FORM]) for word in post.words]) for post in posts)
    return list(map(Example, posts, stored.split(sizes), spellings))


def batches(examples: list[Example], words: int) -> list[list[Example]]:
    """Batches of posts of about one length."""
    sizes = [len(example.vectors) for example in examples]
    order = sorted(range(len(sizes)), key=lambda index: sizes[index] + 2 * random.random())
    return [[examples[index] for index in batch] for batch in conll.batches(order, sizes, words)]


def load(path: Path) -> Parser:
    shape, weights = torch.load(path)
    parser = Parser(*shape)
    parser.load_state_dict(weights)
    parser.eval()
    return parser


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("lessons", type=Path, nargs="+")
    options.add_argument("model", type=Path)
    options.add_argument("--passes", type=int, default=14)
    options.add_argument("--language", default="tl", help="the one beside English")
    args = options.parse_args()
    random.seed(1)
    torch.manual_seed(1)

    examples = [example for path in args.lessons for example in read(path)]
    words = [word for example in examples for word in example.post.words]
    tags, relations = (sorted({word[column] for word in words}) for column in (UPOS, DEPREL))
    shape = examples[0].vectors.shape[1], tags, relations, args.language
    parser = Parser(*shape).train()
    plan: list[list[Example]] = []
    for _ in range(args.passes):
        one_pass = batches(examples, BATCH_WORDS)
        plan += random.sample(one_pass, len(one_pass))
    optimiser = torch.optim.AdamW(parser.parameters(), RATE, betas=(0.9, 0.95), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.04 * len(plan)), 1 - step / len(plan))
    )
    for step, batch in enumerate(plan, 1):
        loss = parser.loss(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(parser.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            print(f"step {step} of {len(plan)}: loss {loss.item():.3f}", flush=True)
    torch.save((shape, parser.state_dict()), args.model)


if __name__ == "__main__":
    main()
