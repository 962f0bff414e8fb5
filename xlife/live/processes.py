"""Starting a program that Ctrl+C in our terminal does not reach, and that may outlive us."""

import subprocess
import sys
from collections.abc import Mapping, Sequence


def start_apart(
    command: Sequence[str], *, stdin: int, stdout: int, env: Mapping[str, str] | None = None
) -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env=env,
        start_new_session=True,
        creationflags=flags,
    )
