"""The public function that makes a lesson."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xlife.api.arguments import count, public
from xlife.api.common import Progress
from xlife.errors import XlifeError
from xlife.lesson.class_lists import read_names
from xlife.lesson.names import MAX_PUPILS, checked_names, file_stem
from xlife.lesson.variants import Lesson
from xlife.lesson.wording import texts_in
from xlife.spreadsheet.files import PathLike, check_writable, naming_file, replace_file

KEY_FILE = "answer-key.xlsx"


@dataclass(frozen=True)
class LessonFiles:
    seed: int
    files: tuple[str, ...]
    key: str


@public
def new_lesson(
    folder: PathLike,
    pupils: int | PathLike | Sequence[str],
    *,
    seed: int | None = None,
    lang: str = "en",
    column: str | None = None,
    encoding: str | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> LessonFiles:
    """Make a workbook for each pupil, and the key. `pupils` is a count, a file or names."""
    from xlife.lesson.workbook.key import build_key
    from xlife.lesson.workbook.pupil import build_pupil

    seed = random.randrange(10**6) if seed is None else seed
    count("seed", seed, 0, 10**14)
    lesson, home = Lesson(seed, _names(pupils, lang, column, encoding), lang), Path(folder)
    if home.exists() and not home.is_dir():
        raise XlifeError(f"{home} is a file; name a folder for the lesson")
    home.mkdir(parents=True, exist_ok=True)
    files = [home / f"{file_stem(*pupil)}.xlsx" for pupil in enumerate(lesson.pupils)]
    for path in [*files, home / KEY_FILE]:
        check_writable(path, overwrite=force)
    for index, path in enumerate(files):
        replace_file(path, build_pupil(lesson, index))
        if progress:
            progress(index + 1, len(files))
    replace_file(home / KEY_FILE, build_key(lesson))
    return LessonFiles(seed, tuple(map(str, files)), str(home / KEY_FILE))


def _names(
    pupils: int | PathLike | Sequence[str], language: str, column: str | None, encoding: str | None
) -> tuple[str, ...]:
    if isinstance(pupils, int):
        count("pupils", pupils, 1, MAX_PUPILS)
        word = texts_in(language).labels["pupil"]
        return tuple(f"{word} {number:02}" for number in range(1, pupils + 1))
    if isinstance(pupils, Sequence) and not isinstance(pupils, str):
        return checked_names(pupils)
    path = Path(pupils)
    if not path.is_file():
        raise XlifeError(f"--pupils {path} is neither a number nor a file of names")
    with naming_file(path):
        return checked_names(read_names(path, column, encoding))
