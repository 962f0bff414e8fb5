"""One function for each command. It returns the exit status, or None for success."""

import json
import os
import shlex
import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from xlife import api
from xlife.cli.drawing import picture, summary
from xlife.cli.watching import animation, progress_bar
from xlife.errors import XlifeError
from xlife.life.library import LIBRARY
from xlife.life.state import LifeState, state_of
from xlife.play import life
from xlife.play.sheet import Sheet, value_of
from xlife.play.values import as_number
from xlife.workbook.life.options import DEFAULT_SPEED
from xlife.workbook.life.saving import change

_DEMO_STEPS = 100


def demo(arguments: Namespace) -> None:
    if arguments.folder.is_file():
        raise XlifeError(f"{arguments.folder} is a file; name a folder for the demo")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    path = arguments.folder / "life.xlsm"
    if path.exists() and not arguments.force:
        print(f"{path} is there already, and stays as it is (--force makes it anew).")
    else:
        api.new_life(path, lang=arguments.lang, force=True)
        print(f"Made {path}.")
    print(f"Here is its game {_DEMO_STEPS} generations on, played on a copy with no spreadsheet:")
    with tempfile.TemporaryDirectory() as folder:
        state = api.step(path, _DEMO_STEPS, output=Path(folder, path.name))
    print(picture(state, sys.stdout))
    print(f"\nOpen {path} in Excel or LibreOffice, allow its macros, and click Start. Or:")
    print(f"  {_command('open', path)}   # opens it with Python attached")
    print(f"  {_command('run', path)} --watch   # plays it in this terminal")


def new_life(arguments: Namespace) -> None:
    flags = {
        k: v for k, v in vars(arguments).items() if k not in ("command", "file", "json", "version")
    }
    state = api.new_life(arguments.file, **flags)
    _report(state, arguments, f"Made {arguments.file}: {summary(state)}")


def show(arguments: Namespace) -> None:
    state = api.show(arguments.source)
    _report(state, arguments, picture(state, sys.stdout))


def step(arguments: Namespace) -> None:
    def play(sheet: Sheet) -> None:
        with progress_bar(arguments.n) as watcher:
            life.step(sheet, arguments.n, watcher)

    state = state_of(change(arguments.file, arguments.output, arguments.force, play))
    _report(state, arguments, summary(state))


def back(arguments: Namespace) -> None:
    state = api.back(arguments.file, arguments.n, output=arguments.output, force=arguments.force)
    _report(state, arguments, summary(state))


def run(arguments: Namespace) -> None:
    def play(sheet: Sheet) -> None:
        speed = arguments.speed or max(0, as_number(value_of(sheet, "Speed")) or 0) or DEFAULT_SPEED
        screen = sys.stderr if arguments.json else sys.stdout
        display = animation(speed, screen) if arguments.watch else progress_bar(arguments.limit)
        with display as watcher:
            life.run(sheet, arguments.limit, watcher)

    state = state_of(change(arguments.file, arguments.output, arguments.force, play))
    text = picture(state, sys.stdout) if arguments.watch else summary(state)
    if state.status == "evolving":
        text += "\nIt has not settled yet; run it again to go on."
    _report(state, arguments, text)


def patterns(_: Namespace) -> None:
    for name in LIBRARY:
        state = api.show(name)
        print(f"{name:16}{state.columns:2}x{state.rows}, {state.population} cells")


def open_(arguments: Namespace) -> None:
    from xlife.live.opening import open_workbook

    def say(line: str) -> None:
        print(line, flush=True)

    try:
        open_workbook(arguments.file, say, libreoffice=arguments.libreoffice)
    except KeyboardInterrupt:
        say("Python is detached. The workbook stays open, and goes on with its own formulas.")


def doctor(arguments: Namespace) -> int:
    from xlife.live.doctor import examine, fix

    if arguments.fix:
        fix(arguments.file)
    findings = examine(arguments.file)
    for finding in findings:
        print(f"{'MISSING' if finding.remedy else 'ok':8}{finding.subject}: {finding.detail}")
        if finding.remedy:
            print(f"{'':8}to mend: {finding.remedy}")
    return int(any(finding.remedy for finding in findings))


def _report(state: LifeState, arguments: Namespace, text: str) -> None:
    print(json.dumps({"game": "life", **vars(state)}) if arguments.json else text)


def _command(name: str, path: Path) -> str:
    """The command as this user must type it: `xlife` may lie in a virtual environment."""
    program = ["xlife"] if shutil.which("xlife") else [sys.executable, "-m", "xlife"]
    words = [*program, name, str(path)]
    return (
        " ".join(f'"{w}"' if " " in w else w for w in words)
        if os.name == "nt"
        else shlex.join(words)
    )
