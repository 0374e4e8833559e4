"""Trains a slow, accurate dependency parser, and labels text with it for the built-in model to learn from."""

import argparse
import random
from pathlib import Path

import conll
import numpy as np
import torch
from biaffine import Example, Parser, relation, spelling
from conll import DEPREL, FORM, HEAD, UPOS
from projective import best_heads
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

# The share of the other files' sentences in each pass.
OTHERS_SHOWN = 0.3
RATE, TRANSFORMER_RATE = 2.5e-3, 1e-4


def read(path: Path, is_tuned: bool) -> list[Example]:
    sentences = conll.read(path)
    sizes = [len(sentence.words) for sentence in sentences]
    stored = torch.empty(sum(sizes), 0) if is_tuned else torch.from_numpy(np.load(path.with_suffix(".npy")))
    vectors = stored.split(sizes)
    spellings = (torch.tensor([spelling(word[FORM]) for word in sentence.words]) for sentence in sentences)
    return list(map(Example, sentences, vectors, spellings))


def batches(examples: list[Example], words: int) -> list[list[Example]]:
    sizes = [len(example.vectors) for example in examples]
    order = sorted(range(len(sizes)), key=lambda index: sizes[index] + 2 * random.random())
    return [[examples[index] for index in batch] for batch in conll.batches(order, sizes, words)]


def train(args: argparse.Namespace) -> None:
    main = read(args.main, args.tuned_layers > 0)
    others = [example for path in args.others for example in read(path, args.tuned_layers > 0)]
    words = [word for example in main + others for word in example.sentence.words]
    tags, relations = sorted({word[UPOS] for word in words}), sorted(set(map(relation, words)))
    shape = main[0].vectors.shape[1], args.tuned_layers, tags, relations
    parser = Parser(*shape).train()
    learned = {name: weights for name, weights in parser.named_parameters() if weights.requires_grad}
    plan: list[list[Example]] = []
    for _ in range(args.passes):
        one_pass = batches(main + random.sample(others, int(OTHERS_SHOWN * len(others))), 500)
        plan += random.sample(one_pass, len(one_pass))
    rates = [{"params": w, "lr": TRANSFORMER_RATE if "transformer" in name else RATE} for name, w in learned.items()]
    optimiser = torch.optim.AdamW(rates, betas=(0.9, 0.95), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.04 * len(plan)), 1 - step / len(plan))
    )
    for step, batch in enumerate(plan, 1):
        loss = parser.loss(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learned.values(), 2.0)
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            print(f"step {step} of {len(plan)}: loss {loss.item():.3f}", flush=True)
    torch.save((shape, learned), args.model)


@torch.no_grad()
def draw_trees(parser: Parser, batch: list[Example], trees: int, noise: float) -> list[list[conll.Sentence]]:
    """Trees for each sentence. With Gumbel noise on the scores, an answer comes up about as often as it is likely."""

    def shaken(scores: Tensor) -> Tensor:
        return scores - noise * torch.empty_like(scores).exponential_().log()

    scores = parser(batch)
    drawn: list[list[conll.Sentence]] = [[] for _ in batch]
    for _ in range(trees):
        heads = best_heads(shaken(scores.arcs.log_softmax(-1)).numpy(), [len(example.vectors) for example in batch])
        names = shaken(scores.names(pad_sequence(list(map(torch.tensor, heads)), batch_first=True)))
        names[..., parser.relations.index("root")] = -torch.inf
        tags = shaken(scores.tags)
        for row, answers in enumerate(zip(tags.argmax(-1).tolist(), heads, names.argmax(-1).tolist(), strict=True)):
            sentence = batch[row].sentence.bare()
            for word, tag, head, name in zip(sentence.words, *(answer[1:] for answer in answers), strict=False):
                word[UPOS], word[HEAD] = parser.tags[tag], str(head)
                word[DEPREL] = parser.relations[name] if head else "root"
            drawn[row].append(sentence)
    return drawn


def label(args: argparse.Namespace) -> None:
    shape, weights = torch.load(args.model)
    parser = Parser(*shape).eval()
    parser.load_state_dict(weights, strict=False)
    examples = read(args.words, parser.transformer is not None)
    drawn = {}
    for batch in batches(examples, 3000):
        for example, trees in zip(batch, draw_trees(parser, batch, args.trees, args.noise), strict=True):
            drawn[id(example)] = "".join(map(str, trees))
    args.output.write_text("".join(drawn[id(example)] for example in examples), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    commands = parser.add_subparsers(required=True)
    training = commands.add_parser("train", help="learn from a treebank, and a little from some others")
    training.set_defaults(run=train)
    training.add_argument("model", type=Path)
    training.add_argument("main", type=Path)
    training.add_argument("others", type=Path, nargs="*")
    training.add_argument("--passes", type=int, default=24)
    training.add_argument("--tuned-layers", type=int, default=0, help="tune this much of XLM-R, and use no .npy files")
    labelling = commands.add_parser("label", help="draw tags and dependencies for the words of a CoNLL-U file")
    labelling.set_defaults(run=label)
    for name in "model", "words", "output":
        labelling.add_argument(name, type=Path)
    labelling.add_argument("--trees", type=int, default=6, help="for each sentence")
    labelling.add_argument("--noise", type=float, default=0.8, help="0 gives the likeliest tree every time")
    args = parser.parse_args()
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    args.run(args)


if __name__ == "__main__":
    main()
