"""The zip file of a workbook: its parts, their relationships and their content types."""

import io
import posixpath
import zipfile
import zlib
from typing import TypeAlias

from lxml import etree

from xlife.errors import XlifeError

Element: TypeAlias = etree._Element

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
LARGEST_UNPACKED = 500_000_000

_TYPES_PART = "[Content_Types].xml"
_TYPES = "{http://schemas.openxmlformats.org/package/2006/content-types}"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


class Package:
    """Parts that nobody asked to edit are written back byte for byte."""

    def __init__(self, data: bytes) -> None:
        self.parts = _unzip(data)
        self._trees: dict[str, Element] = {}
        self._edited: set[str] = set()

    @property
    def workbook_part(self) -> str:
        for part in self.related("", "officeDocument").values():
            return part
        raise damaged("it has no workbook part")

    def read_xml(self, part: str) -> Element:
        if part not in self._trees:
            if part not in self.parts:
                raise damaged(f"{part} is missing")
            try:
                self._trees[part] = etree.fromstring(self.parts[part], _PARSER)
            except etree.XMLSyntaxError:
                raise damaged(f"{part} is not well-formed XML") from None
        return self._trees[part]

    def edit_xml(self, part: str) -> Element:
        self._edited.add(part)
        return self.read_xml(part)

    def related(self, source: str, kind: str) -> dict[str, str]:
        """The parts that `source` links to with that kind of relationship, by its id."""
        return {
            link.get("Id", ""): _resolve(source, link.get("Target", ""))
            for link in self.read_xml(_relationships_part(source))
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def remove_related(self, source: str, kind: str) -> None:
        for link_id, part in self.related(source, kind).items():
            self.parts.pop(part, None)
            _remove_children(self.edit_xml(_relationships_part(source)), "Id", link_id)
            _remove_children(self.edit_xml(_TYPES_PART), "PartName", f"/{part}")

    def parts_of_type(self, ending: str) -> list[str]:
        return [
            entry.get("PartName", "").lstrip("/")
            for entry in self.read_xml(_TYPES_PART).iter(f"{_TYPES}Override")
            if entry.get("ContentType", "").endswith(ending)
        ]

    def set_content_type(self, part: str, content_type: str) -> None:
        types = self.edit_xml(_TYPES_PART)
        _remove_children(types, "PartName", f"/{part}")
        etree.SubElement(types, f"{_TYPES}Override", PartName=f"/{part}", ContentType=content_type)

    def set_default_type(self, extension: str, content_type: str) -> None:
        types = self.edit_xml(_TYPES_PART)
        _remove_children(types, "Extension", extension)
        entry = etree.Element(f"{_TYPES}Default", Extension=extension, ContentType=content_type)
        types.insert(0, entry)

    def to_bytes(self) -> bytes:
        """The same parts give the same bytes: no clock and no platform goes into the zip."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for part in sorted(self.parts, key=lambda name: name != _TYPES_PART):
                data = self.parts[part]
                if part in self._edited:
                    tree = self._trees[part]
                    data = etree.tostring(tree, encoding="UTF-8", standalone=True)
                entry = zipfile.ZipInfo(part)
                entry.create_system, entry.external_attr = 0, 0x20
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def damaged(detail: str) -> XlifeError:
    return XlifeError(f"the workbook is damaged ({detail}); use another copy of it")


def _unzip(data: bytes) -> dict[str, bytes]:
    if data.startswith(_COMPOUND_FILE):
        raise XlifeError("it is encrypted or an old .xls; save it as .xlsm, with no password")
    if not data.startswith(b"PK"):
        raise XlifeError("it is not a workbook; make one with `xlife new`")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > LARGEST_UNPACKED:
                raise XlifeError(f"it unpacks to over {LARGEST_UNPACKED:,} bytes; make it smaller")
            if len({entry.filename.lower() for entry in entries}) != len(entries):
                raise damaged("two parts have the same name")
            return {entry.filename: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise damaged("its zip is cut short or corrupt") from None


def _relationships_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _resolve(source: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lstrip("/")


def _remove_children(parent: Element, attribute: str, value: str) -> None:
    for child in list(parent):
        if child.get(attribute) == value:
            parent.remove(child)
