"""Reading a workbook in any format, told apart by its content. No macro is ever run."""

from pathlib import Path

from xlife.errors import XlifeError
from xlife.spreadsheet.book import Book
from xlife.spreadsheet.files import PathLike
from xlife.spreadsheet.package import Package
from xlife.spreadsheet.xlsx_book import XlsxBook

WORKBOOK_SUFFIXES = (".xlsm", ".xlsx", ".xls", ".xlsb", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv")
MAX_FILE_BYTES = 50_000_000

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_workbook(path: PathLike) -> bool:
    return Path(path).suffix.lower() in WORKBOOK_SUFFIXES


def read_book(path: Path) -> Book:
    return parse_book(file_bytes(path))


def file_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise XlifeError(f"a workbook may have {MAX_FILE_BYTES:,} bytes; make it smaller")
    return data


def parse_book(data: bytes) -> Book:
    if data.startswith(_COMPOUND_FILE):
        from xlife.spreadsheet.readers.xls import read_xls

        return read_xls(data)
    package = Package(data)
    if "content.xml" in package.parts:
        from xlife.spreadsheet.readers.ods import read_ods

        return read_ods(package)
    return XlsxBook(package)
