"""An .ods or .xls as an .xlsx, for the work that needs its formulas. LibreOffice converts it."""

import subprocess
import tempfile
from pathlib import Path

from xlife.errors import XlifeError
from xlife.office import find_office, foreign_environment
from xlife.workbook.package import Package
from xlife.workbook.readers import file_bytes, parse_book
from xlife.workbook.saved import SavedBook

_SECONDS = 120


def with_formulas(path: Path) -> SavedBook:
    data = file_bytes(path)
    book = parse_book(data)
    return book if isinstance(book, SavedBook) else SavedBook(Package(_converted(data)))


def _converted(data: bytes) -> bytes:
    """A conversion runs no macros, and a new profile would refuse them anyway."""
    try:
        office = find_office()
    except XlifeError:
        raise XlifeError("this format needs LibreOffice here; or save the file as .xlsx") from None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "book.ods" if data.startswith(b"PK") else "book.xls")
        source.write_bytes(data)
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        command = [str(office), profile, "--headless", "--convert-to", "xlsx", source.name]
        try:
            subprocess.run(
                command,
                cwd=folder,
                env=foreign_environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_SECONDS,
                check=True,
            )
            return file_bytes(source.with_suffix(".xlsx"))
        except (OSError, subprocess.SubprocessError):
            raise XlifeError("LibreOffice could not convert it; save it as .xlsx") from None
