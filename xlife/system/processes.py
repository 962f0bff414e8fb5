"""Other processes: starting and ending one, and the protocol by which xlife talks to its workers.

A request is a line of JSON, `[number, operation, arguments]`; a reply, `[number, error, result]`.
LibreOffice's own Python imports this too. That may be old, and has none of our packages.
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any

_EXIT_SECONDS = 10


class WorkerError(Exception):
    """A worker refused a request."""


class WorkerLost(WorkerError):
    """A worker has died, or has not answered in time."""


def start_apart(
    command: Sequence[object], env: Mapping[str, str] | None = None, pipes: int = subprocess.DEVNULL
) -> subprocess.Popen[bytes]:
    """Start a program that Ctrl+C in our terminal does not reach, and that may outlive us."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        list(map(str, command)),
        stdin=pipes,
        stdout=pipes,
        stderr=subprocess.DEVNULL,
        env=env,
        start_new_session=True,
        creationflags=flags,
    )


def kill_family(pid: int) -> None:
    """Kill a program that was started apart, and its children: it may be only their launcher."""
    with suppress(OSError):
        if sys.platform == "win32":
            start_apart(["taskkill", "/f", "/t", "/pid", pid]).wait()
        else:
            os.killpg(pid, signal.SIGKILL)


class Worker:
    """Our end of a process that runs `serve`. It has so many `seconds` for each answer."""

    def __init__(
        self,
        command: Sequence[object],
        env: Mapping[str, str] | None = None,
        seconds: float | None = None,
    ) -> None:
        self._process, self._seconds = start_apart(command, env, subprocess.PIPE), seconds
        self._asked = self._answered = 0
        self._is_lost, self._turn = False, Lock()
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # Even a write can block, so the pipes have a thread of their own.
        Thread(target=self._relay, daemon=True).start()

    def ask(self, operation: str, **arguments: object) -> Any:
        """Have the worker call its method of that name, and return the result."""
        # Two threads would take each other's replies.
        with self._turn:
            return self._exchange(operation, arguments)

    def _exchange(self, operation: str, arguments: Mapping[str, object]) -> Any:
        self._asked += 1
        self._requests.put(json.dumps([self._asked, operation, arguments]).encode() + b"\n")
        with suppress(Empty, ValueError):
            while not self._is_lost:
                reply = self._replies.get(timeout=self._seconds)
                self._answered, error, result = json.loads(reply)
                # Ctrl+C can leave the reply to an earlier request unread.
                if self._answered != self._asked:
                    continue
                if error:
                    raise WorkerError(error)
                return result
        self._is_lost = True
        raise WorkerLost

    def close(self) -> None:
        """End the worker by closing its input. One that has overrun its time is not waited for."""
        self._requests.put(b"")
        is_stuck = self._seconds is not None and self._answered != self._asked
        self._is_lost = True
        try:
            self._process.wait(0 if is_stuck else _EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            if self._seconds is not None:
                kill_family(self._process.pid)
                self._process.kill()
                self._process.wait()

    def _relay(self) -> None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        with suppress(OSError), replies, requests:
            while request := self._requests.get():
                requests.write(request)
                requests.flush()
                self._replies.put(replies.readline())
        self._replies.put(b"")


def serve(operations: object) -> None:
    """Answer a `Worker` with the methods of this object, until the other end is gone."""
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin.buffer:
        number, operation, arguments = json.loads(line)
        try:
            reply = json.dumps([number, None, getattr(operations, operation)(**arguments)])
        except Exception as error:  # noqa: BLE001 - passed on to the other end
            reply = json.dumps([number, str(error) or type(error).__name__, None])
        print(reply, file=replies, flush=True)
