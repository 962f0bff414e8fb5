"""The shape that docs/architecture.md describes. The contracts on imports are in pyproject.toml."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"
GAME_WORDS = r"\b(life|fifteen|puzzles?|arena|generations?|gliders?|lessons?|pupils?)\b"


def test_imports_keep_to_their_contracts():
    command = [sys.executable, "-X", "utf8", "-c", LINT_IMPORTS, "--no-cache"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, "0 broken" in done.stdout) == (0, True), done.stdout + done.stderr


def test_the_spreadsheet_layer_names_no_game():
    sources = [p for p in (ROOT / "xlife/spreadsheet").rglob("*.*") if p.suffix != ".pyc"]
    # `Life` in `LifeStep`, and `arena` in `bad_arena`, count too.
    texts = {p.name: re.sub(r"_|(?=[A-Z][a-z])", " ", p.read_text("utf-8")) for p in sources}
    assert "Bridge.bas" in texts
    assert {
        n: found for n, text in texts.items() if (found := re.findall(GAME_WORDS, text, re.I))
    } == {}


def test_both_games_have_the_same_rooms():
    life, fifteen = (
        {path.name for path in (ROOT / "xlife" / game).iterdir()} - {"__pycache__"}
        for game in ("life", "fifteen")
    )
    assert life == fifteen
