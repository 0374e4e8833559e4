"""Labels the words of some posts with the teacher, for the built-in model to learn from."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import conll
import teacher
import torch
from biaffine import Example, Parser, is_mark
from conll import DEPREL, FEATS, HEAD, ID, LEMMA, MISC, NO_SPACE, UPOS
from projective import best_heads
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

# With Gumbel noise on the scores, an answer comes up about as often as it is likely.
NOISE = 0.8
NEVER = -1e3


def shaken(scores: Tensor, noise: float) -> Tensor:
    return scores - noise * torch.empty_like(scores).exponential_().log()


def tagged(post: conll.Post, tags: list[str], languages: list[str]) -> conll.Post:
    """A copy with these tags and languages, and nothing else that parirala said of its words."""
    post = post.moved(0)
    for line in post.lines:
        line[LEMMA], line[FEATS], line[MISC] = "_", "_", NO_SPACE if NO_SPACE in line[MISC] else "_"
    for word, tag, language in zip(post.words, tags, languages, strict=False):
        word[UPOS], word[MISC] = tag, f"{language}|{word[MISC]}".removesuffix("|_")
    return post


def own_languages(post: conll.Post) -> list[str]:
    return [word[MISC].split("|")[-1] for word in post.words]


def all_heads(post: conll.Post, kept: list[int], heads: list[int]) -> list[int]:
    """The head of every place, from `heads` among the `kept` places. A mark hangs on the word before it."""
    found = dict(zip(kept, (kept[head] for head in heads), strict=True))
    return [found.get(at, max(kept[1], *(k for k in kept if k < at), 0)) for at in range(len(post.words) + 1)]


@torch.no_grad()
def draw(
    parser: Parser, batch: list[Example], trees: int, is_one_sentence: bool, keeps_languages: bool
) -> Iterator[list[conll.Post]]:
    """The batch's best analyses, then others that are drawn at random."""
    scores = parser(batch)
    tags, languages, arcs, starts = (
        scores.tags,
        scores.languages,
        scores.arcs.log_softmax(-1),
        scores.starts.diff()[..., 0],
    )
    for row, example in enumerate(batch):
        for first, _, last in (line[ID].partition("-") for line in example.post.lines if line[ID][0].isdigit()):
            starts[row, int(first) + 1 : int(last or 0) + 1] = NEVER
    starts = torch.full_like(starts, NEVER) if is_one_sentence else starts

    for noise in [0.0] + [NOISE] * (trees - 1):
        drawn = zip(shaken(tags, noise).argmax(-1).tolist(), shaken(languages, noise).argmax(-1).tolist(), strict=True)
        posts = [
            tagged(
                example.post,
                [parser.tags[tag] for tag in its_tags[1:]],
                own_languages(example.post) if keeps_languages else [parser.languages[at] for at in its_languages[1:]],
            )
            for example, (its_tags, its_languages) in zip(batch, drawn, strict=True)
        ]
        kept = [[0, *([at for at, word in enumerate(post.words, 1) if not is_mark(word)] or [1])] for post in posts]
        places = pad_sequence(list(map(torch.tensor, kept)), batch_first=True)
        odds = shaken(arcs, noise).take_along_dim(places[..., None], 1).take_along_dim(places[:, None], 2)
        found = best_heads(odds.numpy(), starts.take_along_dim(places, 1).numpy(), [len(each) - 1 for each in kept])
        heads = pad_sequence([torch.tensor(each) for each in map(all_heads, posts, kept, found)], batch_first=True)
        relations = shaken(scores.relations(heads), noise)
        relations[..., parser.relations.index("root")] = NEVER
        for post, its_heads, its_relations in zip(posts, heads.tolist(), relations.argmax(-1).tolist(), strict=True):
            for word, head, relation in zip(post.words, its_heads[1:], its_relations[1:], strict=False):
                word[HEAD] = str(head)
                word[DEPREL] = "root" if not head else "punct" if is_mark(word) else parser.relations[relation]
        yield posts


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("words", type=Path)
    options.add_argument("output", type=Path)
    options.add_argument("teacher", type=Path)
    options.add_argument("--trees", type=int, default=4, help="for each post")
    options.add_argument("--one-sentence", action="store_true", help="the posts are sentences of edited text")
    options.add_argument("--keep-languages", action="store_true", help="those that marked.py gave the words")
    args = options.parse_args()
    torch.manual_seed(1)
    parser, examples = teacher.load(args.teacher), teacher.read(args.words)
    texts = {id(example): "" for example in examples}
    for batch in teacher.batches(examples, 1500):
        for posts in draw(parser, batch, args.trees, args.one_sentence, args.keep_languages):
            for example, post in zip(batch, posts, strict=True):
                texts[id(example)] += "# newpar\n" + "".join(map(str, post.sentences()))
    args.output.write_text("".join(texts.values()), encoding="utf-8")


if __name__ == "__main__":
    main()
