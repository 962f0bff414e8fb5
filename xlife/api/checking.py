"""The public function that checks workbooks and marks a lesson."""

from dataclasses import replace
from pathlib import Path

from xlife.api.common import Progress, checked_flags
from xlife.errors import XlifeError
from xlife.game import Checked
from xlife.spreadsheet.files import (
    PathLike,
    check_suffix,
    check_writable,
    replace_file,
)
from xlife.spreadsheet.readers import is_workbook


def check(
    *paths: PathLike,
    arena: str | None = None,
    next: str | None = None,
    rule: str | None = None,
    edges: str | None = None,
    output: PathLike | None = None,
    force: bool = False,
    progress: Progress | None = None,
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


def _workbooks_in(path: Path) -> dict[Path, str]:
    """Find the workbooks at a path, each with its own path from there."""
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
