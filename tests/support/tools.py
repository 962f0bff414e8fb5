"""Programs that the tests need, and that a user's machine may not have."""

import os
import shutil

import pytest


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            missing(f"{program} is not installed")
