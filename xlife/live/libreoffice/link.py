"""Our end of the conversation with `uno_helper.py`: one line of JSON each way."""

import json
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from xlife.errors import XlifeError
from xlife.live.processes import start_apart
from xlife.spreadsheet.libreoffice import find_uno_python, foreign_environment


class OfficeError(XlifeError):
    """LibreOffice refused a request, or is gone."""


class Link:
    def __init__(self, pipe: str) -> None:
        self.pipe = pipe
        self._asked = 0
        self._helper = start_apart(
            [str(find_uno_python()), str(Path(__file__).with_name("uno_helper.py")), pipe],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=foreign_environment(),
        )

    def ask(self, operation: str, **arguments: object) -> Any:
        requests, replies = self._helper.stdin, self._helper.stdout
        assert requests
        assert replies
        self._asked += 1
        with suppress(OSError, ValueError):
            requests.write(json.dumps([self._asked, operation, arguments]).encode() + b"\n")
            requests.flush()
            for line in replies:
                number, error, result = json.loads(line)
                # Ctrl+C can leave the reply to an earlier request unread.
                if number != self._asked:
                    continue
                if error:
                    raise OfficeError(f"LibreOffice: {error}")
                return result
        raise OfficeError("LibreOffice has gone away; open the workbook again")

    def close(self) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            self._helper.communicate(timeout=10)
