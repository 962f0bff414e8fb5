"""Finding LibreOffice, and a Python that can speak UNO to it."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from xlife.errors import XlifeError


def install_command() -> str:
    commands = {
        "win32": "winget install TheDocumentFoundation.LibreOffice",
        "darwin": "brew install --cask libreoffice",
    }
    return commands.get(sys.platform, "sudo apt install libreoffice-calc python3-uno")


def foreign_environment() -> dict[str, str]:
    """Our environment, less what would lead another Python into our packages."""
    ours = ("PYTHONPATH", "PYTHONHOME", "__PYVENV_LAUNCHER__")
    return {key: value for key, value in os.environ.items() if key not in ours}


def find_office() -> Path:
    places = [
        shutil.which("soffice"),
        shutil.which("libreoffice"),
        "/Applications/LibreOffice.app/Contents/MacOS/soffice",
        os.environ.get("PROGRAMFILES", "/") + "/LibreOffice/program/soffice.exe",
    ]
    for place in places:
        if place and Path(place).is_file():
            return Path(place).resolve()
    raise XlifeError(f"found neither Excel nor LibreOffice; install one: {install_command()}")


@cache
def find_uno_python() -> Path:
    """Find the Python that imports `uno`: LibreOffice's own, on Linux usually the system's."""
    folder = find_office().parent
    bundled = [folder / "python", folder / "python.exe", folder.parent / "Resources/python"]
    run = partial(subprocess.run, cwd=folder, env=foreign_environment(), capture_output=True)
    for python in [*bundled, Path("/usr/bin/python3"), Path(sys.executable)]:
        with suppress(OSError, subprocess.SubprocessError):
            run([python, "-c", "import uno"], timeout=60, check=True)
            return python
    raise XlifeError(f"LibreOffice has no Python bridge (UNO); install it: {install_command()}")
