"""A LibreOffice of our own: a throwaway profile, and a UNO pipe instead of a network port."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import xlwings as xw

from xlife.errors import XlifeError
from xlife.live.libreoffice import engine
from xlife.live.libreoffice.link import Link, OfficeError
from xlife.live.processes import start_apart
from xlife.spreadsheet.libreoffice import find_office, find_uno_python, foreign_environment

_START_SECONDS, _QUIT_SECONDS = 120, 20

_PROFILE_SETTINGS = {
    # Medium: ask about macros, where the default would refuse them.
    "Office.Common/Security/Scripting": {"MacroSecurityLevel": "1"},
    "Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    # Dead cells hold zeros, so every paste into the arena would be questioned.
    "Office.Calc/Input": {"ReplaceCellsWarning": "false"},
    # Keeps the bar that announces a new version from taking room above the sheet.
    "Setup/Product": {"ooSetupLastVersion": "99.9"},
}


def has_screen() -> bool:
    displays = (os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    return sys.platform in ("win32", "darwin") or any(displays)


def require_screen() -> None:
    if not has_screen():
        raise XlifeError("there is no screen to open it on; try `xlife run FILE --watch` instead")


class Office:
    def __init__(self, *, visible: bool = True, env: Mapping[str, str] | None = None) -> None:
        program, _ = find_office(), find_uno_python()
        self._profile = Path(tempfile.mkdtemp(prefix="xlife-office-"))
        _write_settings(self._profile)
        self.pipe = f"xlife-{os.urandom(8).hex()}"
        command = [
            str(program),
            f"-env:UserInstallation={self._profile.as_uri()}",
            f"--accept=pipe,name={self.pipe};urp;",
            *("--norestore", "--nologo", "--nodefault"),
            *(() if visible else ("--headless",)),
        ]
        self.process = start_apart(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env={**foreign_environment(), **(env or {})},
        )
        try:
            self.app = self._wait_for_app()
        except BaseException:
            self.process.terminate()
            self._remove_profile()
            raise
        self.link: Link = self.app.api
        self._asked_to_quit = False

    @property
    def crash_status(self) -> int | None:
        """LibreOffice's exit status; None after our own quit, at which it may abort harmlessly."""
        return None if self._asked_to_quit else self.process.returncode

    def leave(self) -> None:
        """Quit LibreOffice, unless someone still has a document open in it."""
        in_use = False
        with suppress(OfficeError):
            in_use = bool(self.link.ask("count_windows"))
            if not in_use:
                self._asked_to_quit = True
                self.link.ask("quit")
        self.link.close()
        if not in_use:
            self._remove_profile()

    def _wait_for_app(self) -> xw.App:
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OfficeError):
                return engine.connect(self.pipe)
            time.sleep(0.2)
        raise XlifeError("LibreOffice did not start; try `soffice` by itself to see why")

    def _remove_profile(self) -> None:
        try:
            self.process.wait(_QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            # It has no document left, and now and then hangs on its way out.
            self.process.terminate()
        shutil.rmtree(self._profile, ignore_errors=True)


def _write_settings(profile: Path) -> None:
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}">'
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, settings in _PROFILE_SETTINGS.items()
        for name, value in settings.items()
    )
    (profile / "user").mkdir()
    (profile / "user/registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>', "utf-8"
    )
