"""The workbook's VBA project: putting it in, and telling whether a file's project is ours."""

import hashlib
import json
import re
import tempfile
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from lxml.etree import Element
from pyopenvba import ExcelFile
from pyopenvba.cfb import CFB
from pyopenvba.vba import parse_vba_project

from xlife.errors import XlifeError
from xlife.fifteen import functions as fifteen
from xlife.life import functions as life
from xlife.saved.macros import wrapper_module
from xlife.spreadsheet.package import MAIN, Package

FUNCTIONS = {"life": life.FUNCTIONS, "fifteen": fifteen.FUNCTIONS}
_MACRO_ENABLED = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_ATTRIBUTE = re.compile(r'attribute vb_\w+ = ("[^"]*"|\w+)')


def sources(game: str) -> dict[str, str]:
    """The text of each module by file name: `.cls` for a sheet's or the workbook's events."""
    found = {
        file.name: file.read_text("ascii")
        for package in ("xlife.spreadsheet", f"xlife.{game}.workbook")
        for file in files(package).joinpath("vba").iterdir()
        if file.name.endswith((".bas", ".cls"))
    }
    return dict(sorted({**found, "Functions.bas": wrapper_module(FUNCTIONS[game])}.items()))


def with_macros(package: Package, game: str) -> bytes:
    """Our modules are put in or put right. A project with the user's own code keeps that."""
    ours = sources(game)
    theirs = _modules(package) or {}
    if not {name for name, code in theirs.items() if code} - {name[:-4].lower() for name in ours}:
        package.remove_related(package.workbook_part, "vbaProject")
        theirs = {}
    workbook = package.edit_xml(package.workbook_part)
    if (settings := workbook.find(f"{MAIN}workbookPr")) is None:
        workbook.insert(
            len([*workbook.iter("{*}fileVersion", "{*}fileSharing")]),
            settings := Element(f"{MAIN}workbookPr"),
        )
    settings.set("codeName", "ThisWorkbook")
    package.set_content_type(package.workbook_part, _MACRO_ENABLED)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.xlsm")
        path.write_bytes(package.to_bytes())
        with ExcelFile(path) as file:
            project = file.vba_project() if theirs else file.add_vba_project()
            present = {module.name.lower() for module in project.modules}
            for file_name, text in ours.items():
                name, code = file_name[:-4], text.replace("\n", "\r\n")
                if name.lower() in present:
                    file.set_module(name, code)
                elif file_name.endswith(".bas"):
                    project.add_module(name, code)
                else:
                    raise XlifeError(
                        f"its macros have lost the module {name}; remove them all first"
                    )
            file.save()
        return path.read_bytes()


def has_only_our_macros(package: Package, game: str) -> bool:
    """Whether the file's macros are today's or a release's, with nothing added. None is run."""
    released = tomllib.loads(files("xlife.saved").joinpath("released.toml").read_text("utf-8"))
    return fingerprint_in(package) in [fingerprint_of(sources(game)), *released.get(game, [])]


def fingerprint_of(sources: Mapping[str, str]) -> str:
    """The fingerprint that a project made from these module files has."""
    return _fingerprint({_module_name(file): _statements(text) for file, text in sources.items()})


def fingerprint_in(package: Package) -> str | None:
    """The fingerprint of a file's macros; None if it has any that cannot be read. None is run."""
    modules = _modules(package)
    if modules is None or package.related(package.workbook_part, "xlMacrosheet"):
        return None
    return _fingerprint(modules)


def _fingerprint(modules: Mapping[str, list[str]]) -> str:
    """Hash the modules that hold code. Fingerprints are on record, so this must never change."""
    with_code = {name: code for name, code in modules.items() if code}
    return hashlib.sha256(json.dumps(with_code, sort_keys=True).encode()).hexdigest()


def _module_name(file_name: str) -> str:
    return Path(file_name).stem.lower()


def _modules(package: Package) -> dict[str, list[str]] | None:
    """None unless there is one project, which can be read and has no two modules of one name."""
    try:
        (part,) = package.related(package.workbook_part, "vbaProject").values()
        project = parse_vba_project(CFB.from_bytes(package.parts[part]))
        modules = {module.name.lower(): _statements(module.source) for module in project.modules}
    except Exception:  # noqa: BLE001 - whatever keeps a project from being read, it isn't ours
        return None
    return modules if len(modules) == len(project.modules) else None


def _statements(source: str) -> list[str]:
    """A module's lines, less what Excel's editor changes by itself: case, margins, attributes."""
    lines = (line.strip().lower() for line in source.splitlines())
    code = [line for line in lines if line and not _ATTRIBUTE.fullmatch(line)]
    return [] if code == ["option explicit"] else code
