"""The public functions that look after workbooks: checking them, and repairing them."""

import os
import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from xlife.api.checks import hints_from, is_workbook
from xlife.checking.report import Checked
from xlife.errors import XlifeError
from xlife.workbook.files import (
    PathLike,
    about,
    check_suffix,
    check_writable,
    lock_for,
    replace_file,
)
from xlife.workbook.foreign.layout import Hints

_MOST_WORKERS = 4


@dataclass(frozen=True)
class Repaired:
    """`backup` is None if the source was left as it is. `notes` tell what could not be kept."""

    path: str
    backup: str | None
    notes: tuple[str, ...]


def check(
    *paths: PathLike,
    arena: str | None = None,
    next: str | None = None,
    rule: str | None = None,
    edges: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Checked]:
    """Evaluate each workbook's own formulas on fresh boards. A folder means the workbooks in it.

    One file that cannot be read raises; among several, it is reported and the rest go on.
    """
    files = [file for path in paths for file in _workbooks_in(Path(path))]
    alone = len(paths) == 1 and not Path(paths[0]).is_dir()
    reports = []
    with ThreadPoolExecutor(min(_MOST_WORKERS, os.cpu_count() or 1)) as pool:
        one = partial(_check_file, hints=hints_from(arena, rule, edges, next), alone=alone)
        try:
            for report in pool.map(one, files):
                reports.append(report)
                if progress:
                    progress(len(reports), len(files))
        finally:
            pool.shutdown(cancel_futures=True)
    return reports


def repair(path: PathLike, *, output: PathLike | None = None, force: bool = False) -> Repaired:
    """Put back the controls, macros, formulas and formatting, keeping the game and all else."""
    from xlife.workbook.converting import with_formulas
    from xlife.workbook.repair.whole import Repair

    source = Path(path)
    target = source if output is None else Path(output)
    in_place = target.resolve() == source.resolve()
    with lock_for("file", str(target.resolve())):
        with about(source):
            work = Repair(with_formulas(source))
            if in_place and source.suffix.lower() != work.kind.suffix:
                raise XlifeError(f"it must change its format; add -o NAME{work.kind.suffix}")
        check_suffix(target, [work.kind.suffix])
        check_writable(target, overwrite=force or in_place)
        with about(source):
            data = work.everything()
        backup = _backed_up(source) if in_place else None
        replace_file(target, data)
    return Repaired(str(target), backup, tuple(work.notes))


def _workbooks_in(path: Path) -> Iterable[Path]:
    if not path.exists():
        raise XlifeError(f"{path}: no such file or folder; check the name")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if is_workbook(file)
        and not file.is_dir()
        and not any(part.startswith(("~$", ".")) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise XlifeError(f"{path} holds no workbook; name a file or another folder")
    return files


def _check_file(path: Path, hints: Hints, alone: bool) -> Checked:
    from xlife.checking.fifteen import check_puzzle
    from xlife.checking.life import check_life
    from xlife.workbook.calculator import CannotEvaluate
    from xlife.workbook.converting import with_formulas

    try:
        with about(path):
            try:
                book = with_formulas(path)
                if book.is_ours and book.game == "fifteen":
                    return check_puzzle(str(path), book)
                return check_life(str(path), book, hints)
            except CannotEvaluate as error:
                return Checked(str(path), False, problem=str(error))
    except XlifeError as error:
        if alone:
            raise
        return Checked(str(path), False, problem=str(error).removeprefix(str(path)).lstrip(": "))


def _backed_up(source: Path) -> str:
    names = (f"{source.stem}.backup{number if number > 1 else ''}" for number in count(1))
    backup = next(path for name in names if not (path := source.with_stem(name)).exists())
    replace_file(backup, source.read_bytes())
    shutil.copymode(source, backup)
    return str(backup)
