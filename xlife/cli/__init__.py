"""The `xlife` command: arguments and printing only."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from xlife.cli.arguments import parse
from xlife.errors import XlifeError

__all__ = ["main"]

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The result is 0 for success, 1 for a true "no", and 2 for a refusal."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a file or a pipe would get the local code page, which lacks most letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        return _run(argv)
    except (XlifeError, OSError) as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        print("xlife:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(argv: Sequence[str] | None) -> int:
    try:
        arguments = parse(argv)
        # Only now, so that --help does not wait for numpy.
        from xlife.cli import commands

        return getattr(commands, arguments.command)(arguments) or 0
    finally:
        sys.stdout.flush()


def _is_closed_pipe(error: Exception) -> bool:
    """Whether this error is a write to a pipe that has no reader."""
    # Windows calls that an invalid argument. A file's own errors come as XlifeError.
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None
