"""CSV with commas, semicolons or tabs."""

import csv
import io
import re

from xlife.errors import XlifeError


def read_table(text: str) -> list[list[str]]:
    if named := re.match(r"sep=(.)\n", text):
        delimiter, text = named[1], text[named.end() :]
    else:
        # Semicolons and tabs first, since beside them a comma may be a decimal point.
        last_line = text.rstrip("\n").rpartition("\n")[2]
        delimiter = next((mark for mark in "\t;," if mark in last_line), None) or max(
            ",;\t", key=text.count
        )
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter))
    except csv.Error as error:
        raise XlifeError(f"it cannot be read as CSV ({error}); save it again") from None
