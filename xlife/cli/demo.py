"""`xlife demo`: one workbook of each kind, and what to do with them."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import xlife
from xlife.cli.drawing import picture
from xlife.errors import XlifeError
from xlife.frame.texts import LANGUAGES
from xlife.system.files import check_writable, replace_file

_STEPS = 100
_DEAL = 15


def makers(portable: bool) -> dict[str, Callable[..., object]]:
    """The function that makes each of the demo's files, given its path and `lang`."""
    life = partial(xlife.new_life, portable=portable, force=True)
    puzzle = partial(xlife.new_fifteen, seed=_DEAL, portable=portable, force=True)
    games: dict[str, Callable[..., object]] = {"life": life, "fifteen": puzzle}
    files = {game + suffix: games[game] for suffix in (".xlsm", ".xlsx") for game in games}
    functions = partial(xlife.new_functions, force=True)
    return {
        **files,
        "life-large.xlsm": partial(life, size=(120, 80), pattern="Gosper-gun", edges="bounded"),
        "automaton.xlsm": partial(xlife.new_automaton, portable=portable, force=True),
        "functions.xlsx": functions,
        "lesson.xlsx": _sample_lesson,
        "lesson-fifteen.xlsx": partial(_sample_lesson, game="fifteen"),
        "lesson-fire.xlsx": partial(_sample_lesson, game="fire"),
    }


def run_demo(folder: Path, lang: str, portable: bool, force: bool) -> None:
    if folder.is_file():
        raise XlifeError(f"{folder} is a file; name a folder for the demo")
    homes = {lang: folder}
    if lang == "all":
        homes = {code: folder / code for code in LANGUAGES} | {LANGUAGES[0]: folder}
    for language, home in homes.items():
        home.mkdir(parents=True, exist_ok=True)
        for name, make in makers(portable).items():
            if (home / name).exists() and not force:
                print(f"{home / name} is there already, and stays (--force makes it anew).")
            else:
                make(home / name, lang=language)
                print(f"Made {home / name}.", flush=True)

    life, puzzle = folder / "life.xlsm", folder / "fifteen.xlsm"
    print(f"Here is Life {_STEPS} generations on, played on a copy with no spreadsheet:")
    with tempfile.TemporaryDirectory() as scratch:
        print(picture(xlife.step(life, _STEPS, output=Path(scratch, life.name)), sys.stdout))
    print(f"\nOpen {life} in Excel or LibreOffice, allow its macros, and click Start. Or:")
    print(f"  {_command('open', life)}   # opens it with Python attached")
    print(f"  {_command('run', life)} --watch   # plays it in this terminal")
    print(f"  {_command('open', puzzle)}   # the 15-puzzle")
    print(f"  {_command('open', folder / 'automaton.xlsm')}   # an epidemic, a fire, or your rule")
    print("The .xlsx files need no macros; functions.xlsx needs Excel 365.")


def _sample_lesson(path: Path, lang: str, game: str = "life") -> None:
    check_writable(path, overwrite=True)
    with tempfile.TemporaryDirectory() as scratch:
        (made,) = xlife.new_lesson(scratch, 1, seed=0, lang=lang, game=game).files
        replace_file(path, Path(made).read_bytes())


def _command(name: str, path: Path) -> str:
    """The command as this user must type it: `xlife` may lie in a virtual environment."""
    program = ["xlife"] if shutil.which("xlife") else [sys.executable, "-m", "xlife"]
    words = [*program, name, str(path)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
