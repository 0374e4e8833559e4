"""Makes the Taglish training and development sets from UD Tagalog-NewsCrawl's dev and test files."""

import argparse
from pathlib import Path

# Of every eight sentences in the official test file. The other three are kept back.
TRAIN_PLACES = (0, 3, 6)
DEV_PLACES = (1, 5)


def sentences(path: Path) -> list[str]:
    return [block + "\n\n" for block in path.read_text(encoding="utf-8").strip().split("\n\n")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("official_dev", type=Path)
    parser.add_argument("official_test", type=Path)
    parser.add_argument("folder", type=Path, help="where train.conllu and dev.conllu go")
    args = parser.parse_args()

    test = sentences(args.official_test)
    train = sentences(args.official_dev) + [s for i, s in enumerate(test) if i % 8 in TRAIN_PLACES]
    dev = [s for i, s in enumerate(test) if i % 8 in DEV_PLACES]
    args.folder.mkdir(parents=True, exist_ok=True)
    (args.folder / "train.conllu").write_text("".join(train), encoding="utf-8")
    (args.folder / "dev.conllu").write_text("".join(dev), encoding="utf-8")


if __name__ == "__main__":
    main()
