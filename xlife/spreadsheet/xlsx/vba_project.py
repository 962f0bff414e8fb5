"""A workbook's VBA project: putting modules in, and the fingerprint of what is there.

pyOpenVBA is imported only where it is used, since that takes as long as a step.
"""

import hashlib
import json
import re
import struct
import tempfile
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path

from lxml.etree import Element

from xlife.spreadsheet.xlsx.package import MACRO_ENABLED, MAIN, Package

# A module's own, or those in which Excel keeps what MacroOptions has said of a procedure.
_ATTRIBUTE = re.compile(r'attribute (\w+\.)?vb_[\w.]+ = ("([^"]|"")*"|\w+)')

_SHEET_HEADING = """Attribute VB_Name = "{name}"
Attribute VB_Base = "0{{00020820-0000-0000-C000-000000000046}}"
Attribute VB_GlobalNameSpace = False
Attribute VB_Creatable = False
Attribute VB_PredeclaredId = True
Attribute VB_Exposed = True
Attribute VB_TemplateDerived = False
Attribute VB_Customizable = True
"""


def module_files(folder: Traversable) -> dict[str, str]:
    """Read the modules in a folder, by file name: `.cls` for a sheet's or the workbook's events."""
    found = (file for file in folder.iterdir() if file.name.endswith((".bas", ".cls")))
    return {file.name: file.read_text("ascii") for file in found}


def with_macros(package: Package, ours: Mapping[str, str], *, is_edited: bool = False) -> bytes:
    """The file with these modules put in or put right.

    A project that `is_edited`, or has other modules, keeps those and its references.
    """
    from pyopenvba import ExcelFile, vba

    theirs = _modules(package) or {}
    others = {name for name, code in theirs.items() if code} - set(map(module_name, ours))
    if not theirs or not (is_edited or others):
        package.remove_related(package.workbook_part, "vbaProject")
        theirs = {}
    name_workbook(package)
    package.set_content_type(package.workbook_part, MACRO_ENABLED)
    new_sheets = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.xlsm")
        path.write_bytes(package.to_bytes())
        with ExcelFile(path) as file:
            project = file.vba_project() if theirs else file.add_vba_project()
            present = {module.name.lower() for module in project.modules}
            for file_name, text in ours.items():
                name, code = Path(file_name).stem, text.replace("\n", "\r\n")
                if name.lower() in present:
                    file.set_module(name, code)
                elif file_name.endswith(".bas"):
                    project.add_module(name, code)
                else:
                    heading = _SHEET_HEADING.format(name=name).replace("\n", "\r\n")
                    project.add_module(name, heading + code, kind=vba.VBAModuleKind.other)
                    new_sheets.append(name)
            file.save()
        data = path.read_bytes()
    if new_sheets:
        return _with_sheet_modules(Package(data), new_sheets)
    return data if theirs else _with_standard_project(Package(data))


def _with_sheet_modules(package: Package, names: list[str]) -> bytes:
    """Declare these modules as sheets'. pyOpenVBA adds them to a project as classes."""
    from pyopenvba.cfb import CFB

    (part,) = package.related(package.workbook_part, "vbaProject").values()
    project = CFB.from_bytes(package.parts[part])
    listing = project.get_stream("PROJECT")
    for name in map(str.encode, names):
        listing = listing.replace(b"Class=%b\r" % name, b"Document=%b/&H00000000\r" % name)
    project.write_stream("PROJECT", listing)
    package.parts[part] = project.to_bytes()
    return package.to_bytes()


def _with_standard_project(package: Package) -> bytes:
    """Name a new project Standard, the only one in which LibreOffice finds an .ods's events."""
    from pyopenvba import vba
    from pyopenvba.cfb import CFB

    (part,) = package.related(package.workbook_part, "vbaProject").values()
    project = CFB.from_bytes(package.parts[part])
    # The record PROJECTNAME of MS-OVBA: its id, and its text after its length.
    old, new = (struct.pack("<HI", 4, len(name)) + name for name in (b"VBAProject", b"Standard"))
    records = vba.decompress(project.get_stream_in_storage("VBA", "dir"))
    project.write_stream_in_storage("VBA", "dir", vba.compress(records.replace(old, new, 1)))
    listing = project.get_stream("PROJECT").replace(b'Name="VBAProject"', b'Name="Standard"')
    project.write_stream("PROJECT", listing)
    package.parts[part] = project.to_bytes()
    return package.to_bytes()


def name_workbook(package: Package) -> None:
    """Give the workbook the code name by which its events find their module."""
    workbook = package.edit_xml(package.workbook_part)
    if (settings := workbook.find(f"{MAIN}workbookPr")) is None:
        settings = Element(f"{MAIN}workbookPr")
        workbook.insert(len([*workbook.iter("{*}fileVersion", "{*}fileSharing")]), settings)
    settings.set("codeName", "ThisWorkbook")


def fingerprint_of(sources: Mapping[str, str]) -> str:
    """The fingerprint that a project made from these module files has."""
    return _fingerprint({module_name(file): statements(text) for file, text in sources.items()})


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


def module_name(file_name: str) -> str:
    return Path(file_name).stem.lower()


def sources_in(package: Package) -> dict[str, str] | None:
    """Each module's text, by `module_name`; None unless there is one readable project."""
    from pyopenvba.cfb import CFB
    from pyopenvba.vba import parse_vba_project

    try:
        (part,) = package.related(package.workbook_part, "vbaProject").values()
        project = parse_vba_project(CFB.from_bytes(package.parts[part]))
        sources = {module.name.lower(): module.source for module in project.modules}
    except Exception:  # noqa: BLE001 - whatever keeps a project from being read, it isn't ours
        return None
    return sources if len(sources) == len(project.modules) else None


def _modules(package: Package) -> dict[str, list[str]] | None:
    sources = sources_in(package)
    return None if sources is None else {name: statements(text) for name, text in sources.items()}


def statements(source: str) -> list[str]:
    """A module's lines, less what Excel's editor changes by itself: case, margins, attributes."""
    lines = (line.strip().lower() for line in source.splitlines())
    code = [line for line in lines if line and not _ATTRIBUTE.fullmatch(line)]
    return [] if code == ["option explicit"] else code
