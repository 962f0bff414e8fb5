"""The workbook's VBA project: putting it in, and telling whether a file's project is ours."""

import re
import tempfile
from importlib.resources import files
from pathlib import Path

from pyopenvba import ExcelFile
from pyopenvba.cfb import CFB
from pyopenvba.vba import parse_vba_project

from xlife.play.functions import FUNCTIONS
from xlife.workbook.package import Package
from xlife.workbook.udf_wrappers import wrapper_module

_MACRO_ENABLED = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_ATTRIBUTE = re.compile(r'attribute vb_\w+ = ("[^"]*"|\w+)')


def sources(game: str) -> dict[str, str]:
    """The text of each module by file name: `.cls` for a sheet's or the workbook's events."""
    found = {
        file.name: file.read_text("ascii")
        for folder in ("common", game)
        for file in files("xlife.workbook").joinpath("vba", folder).iterdir()
        if file.name.endswith((".bas", ".cls"))
    }
    return dict(sorted({**found, "Functions.bas": wrapper_module(FUNCTIONS[game])}.items()))


def with_macros(package: Package, game: str) -> bytes:
    package.set_content_type(package.workbook_part, _MACRO_ENABLED)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.xlsm")
        path.write_bytes(package.to_bytes())
        with ExcelFile(path) as file:
            project = file.add_vba_project()
            for file_name, text in sources(game).items():
                name, _, kind = file_name.partition(".")
                if kind == "cls":
                    file.set_module(name, text.replace("\n", "\r\n"))
                else:
                    project.add_module(name, text.replace("\n", "\r\n"))
            file.save()
        return path.read_bytes()


def has_only_our_macros(package: Package, game: str) -> bool:
    """Whether the file has one VBA project, with our code and no other. Nothing is run."""
    linked = list(package.related(package.workbook_part, "vbaProject").values())
    if len(linked) != 1 or package.related(package.workbook_part, "xlMacrosheet"):
        return False
    try:
        project = parse_vba_project(CFB.from_bytes(package.parts[linked[0]]))
        theirs = [(module.name.lower(), _statements(module.source)) for module in project.modules]
    except Exception:  # noqa: BLE001 - whatever keeps a project from being read, it isn't ours
        return False
    ours = [(name[:-4].lower(), _statements(text)) for name, text in sources(game).items()]
    return sorted(module for module in theirs if module[1]) == sorted(ours)


def _statements(source: str) -> list[str]:
    """A module's lines, less what Excel's editor changes by itself: case, margins, attributes."""
    lines = (line.strip().lower() for line in source.splitlines())
    code = [line for line in lines if line and not _ATTRIBUTE.fullmatch(line)]
    return [] if code == ["option explicit"] else code
