"""The public functions that look after workbooks: checking them, and repairing them."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from xlife.api.common import checked_flags, is_workbook
from xlife.errors import XlifeError
from xlife.game import Checked
from xlife.spreadsheet.files import (
    PathLike,
    check_suffix,
    check_writable,
    lock_for,
    naming_file,
    replace_file,
)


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
    output: PathLike | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[Checked]:
    """Evaluate each workbook's own formulas on fresh boards. A folder means the workbooks in it.

    One file that cannot be read raises; among several, it is reported and the rest go on.
    A lesson's files are marked, into `output` if that is given; a missing one has an empty path.
    """
    from xlife.api.batch import Batch

    target = None if output is None else Path(output)
    if target:
        check_suffix(target, [".xlsx"])
        check_writable(target, overwrite=force)
    labels = {file: label for path in paths for file, label in _workbooks_in(Path(path)).items()}
    folders = any(Path(path).is_dir() for path in paths)
    batch = Batch(labels, checked_flags(arena, rule, edges, next), len(paths) == 1 and not folders)
    reports = batch.run(progress)
    if not reports and not folders:
        raise XlifeError("that is the teacher's own file; name the folder of handed-in files")
    if batch.classroom:
        reports = batch.classroom.register(reports, whole_class=folders)
    if target:
        from xlife.lesson.workbook.marks import build_marks

        if not batch.classroom:
            raise XlifeError(
                "-o writes a lesson's marks, and no file here is a lesson's; leave it out"
            )
        rows = [replace(report, path=labels.get(Path(report.path), "")) for report in reports]
        replace_file(target, build_marks(rows, batch.classroom.lesson.language))
    return reports


def repair(path: PathLike, *, output: PathLike | None = None, force: bool = False) -> Repaired:
    """Put back the controls, macros, formulas and formatting, keeping the game and all else."""
    from xlife.saved.repairing import Repair
    from xlife.spreadsheet.converting import with_formulas

    source = Path(path)
    target = source if output is None else Path(output)
    in_place = target.resolve() == source.resolve()
    with lock_for("file", str(target.resolve())):
        with naming_file(source):
            source.stat()
            if isinstance(book := with_formulas([source])[source], XlifeError):
                raise book
            work = Repair(book)
            if in_place and source.suffix.lower() != work.kind.suffix:
                raise XlifeError(f"it must change its format; add -o NAME{work.kind.suffix}")
        check_suffix(target, [work.kind.suffix])
        check_writable(target, overwrite=force or in_place)
        with naming_file(source):
            data = work.everything()
        backup = _backed_up(source) if in_place else None
        replace_file(target, data)
    return Repaired(str(target), backup, tuple(work.notes))


def _workbooks_in(path: Path) -> dict[Path, str]:
    """Each file, with its path from there."""
    if not path.exists():
        raise XlifeError(f"{path}: no such file or folder; check the name")
    if not path.is_dir():
        return {path: path.name}
    files = [
        file
        for file in sorted(path.rglob("*"))
        if is_workbook(file)
        and not file.is_dir()
        and not any(part.startswith(("~$", ".")) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise XlifeError(f"{path} holds no workbook; name a file or another folder")
    return {file: file.relative_to(path).as_posix() for file in files}


def _backed_up(source: Path) -> str:
    names = (f"{source.stem}.backup{number if number > 1 else ''}" for number in count(1))
    backup = next(path for name in names if not (path := source.with_stem(name)).exists())
    replace_file(backup, source.read_bytes())
    shutil.copymode(source, backup)
    return str(backup)
