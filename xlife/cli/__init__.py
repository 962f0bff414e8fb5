"""The `xlife` command: arguments and printing only."""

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
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file's name may not fit the encoding of a Windows console or pipe.
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = parse(argv)
        # Only now, so that --help does not wait for numpy.
        from xlife.cli import commands

        status: int | None = getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (XlifeError, OSError) as error:
        print("xlife:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status or 0
