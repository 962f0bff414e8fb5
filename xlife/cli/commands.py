"""One function for each command. It returns the exit status, or None for success."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from xlife import api
from xlife.api.common import checked_flags
from xlife.api.life import play as play_saved
from xlife.cli.demo import run_demo
from xlife.cli.drawing import drawn, picture, summary
from xlife.cli.watching import animation, counting, progress_bar, spinner
from xlife.errors import XlifeError
from xlife.fifteen.rules.state import FifteenState
from xlife.life import actions as life
from xlife.life.options import DEFAULT_SPEED
from xlife.life.rules.library import from_library
from xlife.life.rules.state import LifeState
from xlife.life.wording import fate_in_words
from xlife.spreadsheet.sheet import Sheet, value_of
from xlife.spreadsheet.values import as_number


def demo(arguments: Namespace) -> None:
    run_demo(**_flags(arguments))


def new_life(arguments: Namespace) -> None:
    _new(api.new_life, arguments)


def new_fifteen(arguments: Namespace) -> None:
    _new(api.new_fifteen, arguments)


def show(arguments: Namespace) -> None:
    state = api.show(**_flags(arguments))
    _report(state, arguments, picture(state, sys.stdout))


def move(arguments: Namespace) -> None:
    state = api.move(arguments.file, **_flags(arguments))
    _report(state, arguments, picture(state, sys.stdout))


def solve(arguments: Namespace) -> int:
    found = api.solve(arguments.file, **_flags(arguments))
    if arguments.json:
        print(json.dumps(vars(found)))
    elif found.solution is None:
        print("This board cannot be solved. Swapping any two tiles would change that.")
    elif not found.solution:
        print("This board is solved already.")
    else:
        proof = "proven shortest" if found.shortest else "not proven shortest"
        print(f"{found.solution}\nmoves: {len(found.solution)}, {proof}")
    return int(not found.solvable)


def step(arguments: Namespace) -> None:
    def play(sheet: Sheet) -> None:
        with progress_bar(arguments.n) as watcher:
            life.step(sheet, arguments.n, watcher)

    state = _play_life(play, arguments)
    _report(state, arguments, summary(state))


def back(arguments: Namespace) -> None:
    state = api.back(arguments.file, arguments.n, output=arguments.output, force=arguments.force)
    text = summary(state) if isinstance(state, LifeState) else picture(state, sys.stdout)
    _report(state, arguments, text)


def run(arguments: Namespace) -> None:
    def play(sheet: Sheet) -> None:
        speed = arguments.speed
        with suppress(XlifeError):
            speed = speed or max(0, as_number(value_of(sheet, "Speed")) or 0)
        screen = sys.stderr if arguments.json else sys.stdout
        display = (
            animation(speed or DEFAULT_SPEED, screen)
            if arguments.watch
            else progress_bar(arguments.limit)
        )
        with display as watcher:
            life.run(sheet, arguments.limit, watcher)

    state = _play_life(play, arguments)
    text = picture(state, sys.stdout) if arguments.watch else summary(state)
    if state.status == "evolving":
        text += "\nIt has not settled yet; run it again to go on."
    _report(state, arguments, text)


def patterns(arguments: Namespace) -> None:
    if arguments.json:
        print(json.dumps({"patterns": api.patterns()}))
        return
    for name in api.patterns():
        pattern = from_library(name)
        print(f"{name:17}{pattern.shape[1]:2}x{pattern.shape[0]}, {len(pattern.cells)} cells")


def load(arguments: Namespace) -> None:
    state = api.load(arguments.file, **_flags(arguments))
    _report(state, arguments, summary(state))


def identify(arguments: Namespace) -> None:
    with spinner("following the pattern"):
        found = api.identify(**_flags(arguments))
    if isinstance(found, api.PopulationAt):
        text = f"generation {found.generation:,}: population {found.population:,}"
        print(json.dumps(vars(found)) if arguments.json else text)
    elif arguments.json:
        print(json.dumps(vars(found) | {"in_arena": found.in_arena and found.in_arena._asdict()}))
    else:
        print("\n".join(fate_in_words(found, "en")).strip())


def parent(arguments: Namespace) -> int:
    with spinner("searching"):
        found = api.parent(**_flags(arguments))
    if arguments.json:
        print(json.dumps(vars(found)))
    elif found.status == "none":
        kind = " with no isolated cell." if arguments.no_isolated else ": it is a Garden of Eden."
        print(f"none: this board has no parent{kind}")
    else:
        for index, cells in enumerate(found.parents):
            where = f", written to {found.files[index]}" if found.files else ""
            print(*drawn(cells, found.rows, found.columns, sys.stdout), sep="\n")
            print(f"parent {index + 1}: population {len(cells)}{where}")
    if found.status == "unknown":
        raise XlifeError(
            "unknown: found neither a parent nor a proof; "
            "try a longer --time-limit or, for a pattern on the plane, an arena (--size)"
        )
    return int(found.status == "none")


def export(arguments: Namespace) -> None:
    with spinner("drawing"):
        api.export(**_flags(arguments))
    print(f"Wrote {arguments.output}.")


def check(arguments: Namespace) -> int:
    flags = _flags(arguments)
    with counting("files") as progress:
        reports = api.check(*flags.pop("paths"), **flags, progress=progress)
    if arguments.json:
        files = [vars(report) for report in reports if report.path]
        print(json.dumps({"files": files, "missing": [r.pupil for r in reports if not r.path]}))
    else:
        for report in reports:
            marks = f"{sum(report.marks)} of 8. " if report.marks else ""
            said = dict.fromkeys(
                filter(None, [report.problem, *(report.notes if report.marks else ())])
            )
            print(f"{report.path or report.pupil}: {marks}{' '.join(said) or 'ok'}")
        if arguments.output:
            print(f"Wrote {arguments.output}.")
    return int(not all(report.ok for report in reports))


def lesson(arguments: Namespace) -> None:
    with counting("workbooks") as progress:
        made = api.new_lesson(**_flags(arguments), progress=progress)
    if arguments.json:
        print(json.dumps(vars(made)))
    else:
        print(*(Path(file).name for file in made.files), sep="\n")
        print(f"Made {len(made.files)} workbooks in {arguments.folder}, with --seed {made.seed}.")
        print(f"Keep {made.key} to yourself. To mark them: xlife check FOLDER -o marks.xlsx")


def repair(arguments: Namespace) -> None:
    with spinner("repairing"):
        done = api.repair(arguments.file, **_flags(arguments))
    kept = f" The old file is {done.backup}." if done.backup else ""
    lines = [f"Repaired {done.path}.{kept}", *(f"Note: {note}." for note in done.notes)]
    print(json.dumps(vars(done)) if arguments.json else "\n".join(lines))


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


def _new(make: Callable[..., LifeState | FifteenState], arguments: Namespace) -> None:
    state = make(arguments.file, **_flags(arguments))
    _report(state, arguments, f"Made {arguments.file}: {summary(state)}")


def _play_life(play: Callable[[Sheet], None], arguments: Namespace) -> LifeState:
    flags = checked_flags(arguments.arena, arguments.rule, arguments.edges)
    return play_saved(arguments.file, play, flags, arguments.output, arguments.force)


def _flags(arguments: Namespace) -> dict[str, Any]:
    """The flags that the API's function takes under the same names."""
    ours = ("command", "file", "json", "version")
    return {name: value for name, value in vars(arguments).items() if name not in ours}


def _report(state: LifeState | FifteenState, arguments: Namespace, text: str) -> None:
    game = "life" if isinstance(state, LifeState) else "fifteen"
    print(json.dumps({"game": game, **vars(state)}) if arguments.json else text)
