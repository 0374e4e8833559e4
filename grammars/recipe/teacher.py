"""A slow, accurate dependency parser on XLM-R, whose parses of plain text the built-in model learns from."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from ufal.chu_liu_edmonds import chu_liu_edmonds

PRETRAINED = "FacebookAI/xlm-roberta-base"
FORM, UPOS, HEAD, DEPREL = 1, 3, 6, 7
IGNORED = -100
ENGLISH_PER_PASS = 700


@dataclass
class Sentence:
    """CoNLL-U lines, cut at tabs. `words` are those among `lines` that are words."""

    lines: list[list[str]]

    @property
    def words(self) -> list[list[str]]:
        return [line for line in self.lines if line[0].isdigit()]

    def as_chat(self) -> "Sentence":
        """In lower case, and usually without its punctuation."""
        needed = {word[HEAD] for word in self.words}
        bare = random.random() < 0.7
        kept = [
            list(word)
            for word in self.words
            if not bare or word[UPOS] != "PUNCT" or word[0] in needed or word[HEAD] == "0"
        ]
        places = {"0": "0"} | {word[0]: str(place) for place, word in enumerate(kept, 1)}
        for word in kept:
            word[0], word[FORM], word[HEAD] = places[word[0]], word[FORM].lower(), places[word[HEAD]]
        return Sentence(kept)


def read(path: Path) -> list[Sentence]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [Sentence([line.split("\t") for line in block.split("\n")]) for block in blocks]


def relation(word: list[str]) -> str:
    return word[DEPREL].partition(":")[0]


def batches(sentences: list[Sentence], words: int) -> Iterator[list[Sentence]]:
    """Sentences of about one length together, so that little is padding."""
    ordered = sorted(sentences, key=lambda sentence: len(sentence.words) * random.uniform(1, 1.2))
    while ordered:
        count = max(1, words // len(ordered[-1].words))
        yield ordered[-count:]
        del ordered[-count:]


class Teacher(nn.Module):
    def __init__(self, layers: int, tags: list[str], relations: list[str]) -> None:
        super().__init__()
        self.tags, self.relations = tags, relations
        self.tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
        self.transformer = AutoModel.from_pretrained(PRETRAINED, num_hidden_layers=layers, add_pooling_layer=False)
        self.transformer.embeddings.requires_grad_(False)
        self.context = nn.LSTM(768, 256, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.25)
        self.tagger = nn.Linear(1280, len(tags))
        self.as_dependent, self.as_head = (nn.Sequential(nn.Linear(1280, 256), nn.GELU()) for _ in range(2))
        self.attraction = nn.Linear(256, 256)
        self.namer = nn.Sequential(nn.Linear(512, 256), nn.GELU(), nn.Linear(256, len(relations)))

    def encode(self, batch: list[Sentence], lengths: Tensor) -> Tensor:
        """A vector for the root and for each word: the mean of its pieces, and that in context."""
        forms = [[word[FORM] for word in sentence.words] for sentence in batch]
        pieces = self.tokenizer(forms, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt")
        owned = torch.zeros(len(batch), int(lengths.max()), pieces["input_ids"].shape[1])
        owned[:, 0, 0] = 1
        for row in range(len(batch)):
            for piece, word in enumerate(pieces.word_ids(row)):
                if word is not None:
                    owned[row, word + 1, piece] = 1
        states = self.transformer(**pieces).last_hidden_state
        words = self.dropout(owned @ states / owned.sum(-1, keepdim=True).clamp(min=1))
        packed = nn.utils.rnn.pack_padded_sequence(words, lengths, batch_first=True, enforce_sorted=False)
        in_context, _ = nn.utils.rnn.pad_packed_sequence(self.context(packed)[0], batch_first=True)
        return torch.cat([words, self.dropout(in_context)], -1)

    def score(self, batch: list[Sentence]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores for tags and for arcs, and each word's vectors as a dependent and as a head."""
        lengths = torch.tensor([len(sentence.words) + 1 for sentence in batch])
        words = self.encode(batch, lengths)
        dependents, heads = self.dropout(self.as_dependent(words)), self.dropout(self.as_head(words))
        is_padding = torch.arange(words.shape[1]) >= lengths[:, None, None]
        arcs = (self.attraction(dependents) @ heads.mT).masked_fill(is_padding, -1e4)
        return self.tagger(words), arcs, dependents, heads

    def name_arcs(self, dependents: Tensor, heads: Tensor, chosen: Tensor) -> Tensor:
        scores: Tensor = self.namer(torch.cat([dependents, heads.take_along_dim(chosen[..., None], 1)], -1))
        return scores

    def loss(self, batch: list[Sentence]) -> Tensor:
        tags, arcs, dependents, heads = self.score(batch)
        gold = torch.full((*tags.shape[:2], 3), IGNORED)
        for row, sentence in enumerate(batch):
            for place, word in enumerate(sentence.words, 1):
                answers = self.tags.index(word[UPOS]), int(word[HEAD]), self.relations.index(relation(word))
                gold[row, place] = torch.tensor(answers)
        names = self.name_arcs(dependents, heads, gold[..., 1].clamp(min=0))
        tasks = zip((tags, arcs, names), gold.unbind(-1), strict=True)
        return torch.stack([nn.functional.cross_entropy(scores.mT, right) for scores, right in tasks]).sum()

    @torch.no_grad()
    def annotate(self, batch: list[Sentence]) -> None:
        tags, arcs, dependents, heads = self.score(batch)
        chosen = torch.zeros(tags.shape[:2], dtype=torch.long)
        for row, sentence in enumerate(batch):
            size = len(sentence.words) + 1
            odds = arcs[row, :size, :size].log_softmax(-1).double()
            odds[:, 0] -= 1e3  # A second root then never pays.
            chosen[row, 1:size] = torch.tensor(chu_liu_edmonds(odds.numpy())[0][1:])
        names = self.name_arcs(dependents, heads, chosen)
        names[..., self.relations.index("root")] = -torch.inf
        for row, sentence in enumerate(batch):
            for place, word in enumerate(sentence.words, 1):
                word[UPOS], word[HEAD] = self.tags[int(tags[row, place].argmax())], str(int(chosen[row, place]))
                word[DEPREL] = "root" if word[HEAD] == "0" else self.relations[int(names[row, place].argmax())]


def train(args: argparse.Namespace) -> None:
    taglish, english = read(args.taglish), [s for s in read(args.english) if 2 < len(s.words) < 30]
    words = [word for sentence in taglish + english for word in sentence.words]
    shape = args.layers, sorted({word[UPOS] for word in words}), sorted(set(map(relation, words)))
    teacher = Teacher(*shape).train()
    learned = {name: weights for name, weights in teacher.named_parameters() if weights.requires_grad}
    rates = [{"params": w, "lr": 1e-4 if name.startswith("transformer") else 1.5e-3} for name, w in learned.items()]
    optimiser = torch.optim.AdamW(rates, betas=(0.9, 0.98))

    plan: list[list[Sentence]] = []
    for _ in range(args.passes):
        chosen = taglish + random.sample(english, min(ENGLISH_PER_PASS, len(english)))
        one_pass = list(batches([s.as_chat() if random.random() < 0.25 else s for s in chosen], 280))
        plan += random.sample(one_pass, len(one_pass))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.04 * len(plan)), 1 - step / len(plan))
    )
    for step, batch in enumerate(plan):
        loss = teacher.loss(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learned.values(), 2.0)
        optimiser.step()
        schedule.step()
        if step % 100 == 0 or step == len(plan) - 1:
            print(f"step {step + 1} of {len(plan)}: loss {loss.item():.3f}", flush=True)
    torch.save((shape, learned), args.model)


def label(args: argparse.Namespace) -> None:
    shape, learned = torch.load(args.model)
    teacher = Teacher(*shape).eval()
    teacher.load_state_dict(learned, strict=False)
    sentences = read(args.words)
    for batch in batches(sentences, 1200):
        teacher.annotate(batch)
    blocks = ("".join("\t".join(line) + "\n" for line in sentence.lines) + "\n" for sentence in sentences)
    args.output.write_text("".join(blocks), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    training = commands.add_parser("train", help="learn from a Taglish and an English treebank")
    labelling = commands.add_parser("label", help="fill in the tags and dependencies of a CoNLL-U file")
    for command, run, paths in (training, train, "model taglish english"), (labelling, label, "model words output"):
        command.set_defaults(run=run)
        for name in paths.split():
            command.add_argument(name, type=Path)
    training.add_argument("--layers", type=int, default=8, help="of XLM-R's 12")
    training.add_argument("--passes", type=int, default=8)
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    args.run(args)


if __name__ == "__main__":
    main()
