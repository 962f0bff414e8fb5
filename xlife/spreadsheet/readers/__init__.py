"""Reading a workbook in any format, told apart by its content. No macro is ever run."""

from pathlib import Path

from xlife.errors import XlifeError
from xlife.spreadsheet.book import Book
from xlife.spreadsheet.package import Package
from xlife.spreadsheet.xlsx_book import SavedBook

LARGEST_FILE = 50_000_000

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def file_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise XlifeError(f"a workbook may have {LARGEST_FILE:,} bytes; make it smaller")
    return data


def parse_book(data: bytes) -> Book:
    if data.startswith(_COMPOUND_FILE):
        from xlife.spreadsheet.readers.xls import read_xls

        return read_xls(data)
    package = Package(data)
    if "content.xml" in package.parts:
        from xlife.spreadsheet.readers.ods import read_ods

        return read_ods(package)
    return SavedBook(package)
