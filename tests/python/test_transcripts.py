"""The transcript readers agree with the packages that the field uses."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pylangacq
import pympi
import pytest
from praatio import textgrid

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared" / "data" / "transcripts"
COMMAND = os.environ.get("PARIRALA") or shutil.which("parirala") or ""

pytestmark = pytest.mark.skipif(not COMMAND, reason="needs the parirala command")


def shared(name: str, *more: object) -> Any:
    return pytest.param(SHARED / name, *more, marks=pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared"))


def utterances(path: Path) -> list[dict[str, Any]]:
    run = subprocess.run([COMMAND, "convert", path, "--format", "json"], check=True, capture_output=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def timed(path: Path) -> list[tuple[int, int, str]]:
    return [(one["columns"]["start"], one["columns"]["end"], one["text"]) for one in utterances(path)]


def without_notes(text: str) -> str:
    return text.replace(" (laughs)", "")


@pytest.mark.parametrize("path", [ROOT / "corpora" / "errand.cha", shared("siarad-davies1.cha")])
def test_chat_agrees_with_pylangacq(path: Path) -> None:
    def spoken(forms: list[str]) -> list[str]:
        # pylangacq keeps the colon that marks a long sound, as in `o:h`.
        return [form.replace(":", "") for form in forms if any(letter.isalnum() for letter in form)]

    theirs = [one for one in pylangacq.read_chat(str(path), strict=False).utterances() if one.participant]
    expected = [(one.participant, one.time_marks, spoken([token.word for token in one.tokens or []])) for one in theirs]
    assert [
        (
            one["columns"]["speaker"],
            (one["columns"]["start"], one["columns"]["end"]),
            spoken([word["form"] for word in one["words"]]),
        )
        for one in utterances(path)
    ] == expected


@pytest.mark.parametrize(
    ("path", "tiers"),
    [(ROOT / "corpora" / "interview.eaf", ["tx@Interviewer", "tx@Mia"]), shared("sample.eaf", ["text"])],
)
def test_elan_agrees_with_pympi(path: Path, tiers: list[str]) -> None:
    document = pympi.Eaf(str(path))
    spans = sorted(span for tier in tiers for span in document.get_annotation_data_for_tier(tier))
    assert timed(path) == [(start, end, without_notes(text)) for start, end, text in spans]


def intervals(path: Path, tiers: list[str]) -> list[tuple[int, int, str]]:
    grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=False)
    spans = sorted(span for tier in tiers for span in grid.getTier(tier).entries)
    return [(round(start * 1000), round(end * 1000), without_notes(text)) for start, end, text in spans]


@pytest.mark.parametrize(
    ("path", "tiers"),
    [(ROOT / "corpora" / "interview.TextGrid", ["Interviewer", "Mia"]), shared("long.TextGrid", ["phrase"])],
)
def test_praat_agrees_with_praatio(path: Path, tiers: list[str]) -> None:
    assert timed(path) == intervals(path, tiers)


@pytest.mark.parametrize("path", [shared("short.TextGrid")])
def test_a_tier_of_words_is_praatios_intervals_joined(path: Path) -> None:
    words = intervals(path, ["word"])
    assert timed(path) == [(words[0][0], words[-1][1], " ".join(text for _, _, text in words))]
