"""Our CoNLL-U passes Universal Dependencies' own validator."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TWEETS = ROOT.parent / "shared" / "data" / "text" / "tweets.csv"
COMMAND = os.environ.get("PARIRALA") or shutil.which("parirala") or ""

pytestmark = pytest.mark.skipif(not COMMAND, reason="needs the parirala command")


def assert_valid(source: Path, folder: Path) -> None:
    parsed = folder / "parsed.conllu"
    subprocess.run([COMMAND, "parse", source, "-o", parsed], check=True)
    assert "\troot\t" in parsed.read_text(encoding="utf-8")
    validator = [Path(sys.executable).with_name("udvalidate"), "--lang", "tl", "--level", "2", parsed]
    run = subprocess.run(validator, check=False, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.skipif(not TWEETS.exists(), reason="needs ../shared")
def test_real_tweets_pass_level_2(tmp_path: Path) -> None:
    assert_valid(TWEETS, tmp_path)


def test_awkward_text_and_columns_pass_level_2(tmp_path: Path) -> None:
    table = tmp_path / "posts.csv"
    rows = [
        "sent_id,newpar,text",
        "a b/1,x,\" Nag-cafe\u0301 kami  sa Bin\u0303an.\nDon't worry, bagong\u00a0phone'yan!👍🏽d2 n aq\"",
        "2,,a|b =\u0338 na\u200blang _ #sale \x1b[0m",
        ",,",
    ]
    table.write_text("\n".join(rows), encoding="utf-8")
    assert_valid(table, tmp_path)
    assert_valid(ROOT / "corpora" / "lunch.cha", tmp_path)
