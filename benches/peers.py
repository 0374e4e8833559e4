"""Times parirala, its Python package and its peers in one run, on one thread, and plots speed against accuracy.

Needs: pip install "spacy~=3.8" ufal.udpipe matplotlib ./python
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

# These must be set before the peers are imported.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
BINARY = os.environ.get("PARIRALA", "target/release/parirala")


def cpu_seconds(work: Callable[[], object], runs: int) -> float:
    """The median, with child processes included."""

    def now() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(runs):
        start = now()
        work()
        times.append(now() - start)
    return statistics.median(times)


def command_line(text: Path, *flags: str) -> Callable[[], object]:
    command = [BINARY, "parse", "--one-per-line", "--threads=1", "--format=ptb", str(text), *flags]
    return lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def speeds(text: Path, peers: Path) -> dict[str, int]:
    """Words a second. The command line is timed whole; the others without loading their models."""
    import spacy
    from ufal import udpipe

    import parirala

    lines = text.read_text(encoding="utf-8").splitlines()
    package, pipeline = parirala.Parser(one_per_line=True), spacy.load(peers / "taglish-spacy")
    model = udpipe.Model.load(str(peers / "taglish.udpipe"))
    default = udpipe.Pipeline.DEFAULT
    udpipeline = udpipe.Pipeline(model, "tokenizer=presegmented", default, default, "conllu")
    seconds = {
        "parirala": cpu_seconds(command_line(text), 5),
        "Python, batch": cpu_seconds(lambda: package.parse_batch(lines, threads=1), 5),
        "Python, single calls": cpu_seconds(lambda: [package.parse(line) for line in lines], 5),
        "spaCy": cpu_seconds(lambda: list(pipeline.pipe(lines, batch_size=256)), 1),
        "UDPipe": cpu_seconds(lambda: udpipeline.process("\n".join(lines)), 1),
    }
    words = sum(len(line.split()) for line in lines)
    return {name: round(words / taken) for name, taken in seconds.items()}


def bracket_f1(*arguments: str | Path) -> float:
    command = [BINARY, "score", "--format=json", *arguments]
    return float(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["bracket_f1"])


def plot(points: dict[str, tuple[int, float]], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update(
        {"svg.fonttype": "none", "svg.hashsalt": "", "axes.spines.top": False, "axes.spines.right": False}
    )
    figure, axes = pyplot.subplots(figsize=(6.4, 3.4), layout="constrained")
    for name, (speed, f1) in points.items():
        is_ours = name.startswith("parirala")
        axes.scatter(speed, f1, color="#0072b2" if is_ours else "#777777", zorder=2)
        side, offset = ("right", -8) if is_ours else ("left", 8)
        axes.annotate(name, (speed, f1), xytext=(offset, 0), textcoords="offset points", ha=side, va="center")
    axes.set(xscale="log", xlim=(3e3, 1e6), ylim=(65, 85), xlabel="Words a second, one thread", ylabel="F1 on news")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(color="#eeeeee")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="50,000 words or more, a sentence a line, none repeated")
    parser.add_argument("gold", type=Path, help="the development set, as CoNLL-U")
    parser.add_argument("peers", type=Path, help="holds taglish-spacy, taglish.udpipe, spacy-dev.ptb, udpipe-dev.ptb")
    parser.add_argument("gold_only", help="a grammar learned from the peers' training file alone")
    parser.add_argument("plot", type=Path, help="the picture to write")
    args = parser.parse_args()

    speed = speeds(args.text, args.peers)
    words = len(args.text.read_text(encoding="utf-8").split())
    gold_only = "parirala, on the peers' data"
    speed[gold_only] = round(words / cpu_seconds(command_line(args.text, "--grammar", args.gold_only), 5))
    f1 = {
        "parirala": bracket_f1(args.gold),
        gold_only: bracket_f1(args.gold, "--grammar", args.gold_only),
        "spaCy": bracket_f1(args.gold, args.peers / "spacy-dev.ptb"),
        "UDPipe": bracket_f1(args.gold, args.peers / "udpipe-dev.ptb"),
    }
    ratio = speed["parirala"] / max(speed["spaCy"], speed["UDPipe"])
    print(json.dumps({"words_a_second": speed, "bracket_f1": f1, "ratio": round(ratio, 1)}, indent=2))
    plot({name: (speed[name], score) for name, score in f1.items()}, args.plot)


if __name__ == "__main__":
    main()
