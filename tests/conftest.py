import shutil

import pytest
from hypothesis import settings

import xlife

settings.register_profile("xlife", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("xlife")


def pytest_addoption(parser):
    parser.addoption(
        "--excel",
        action="store_true",
        help="run the live tests in Excel (Windows or macOS) instead of LibreOffice",
    )


def pytest_xdist_auto_num_workers(config):
    """Each worker starts a LibreOffice of its own. Excel is driven by one process only."""
    return 0 if config.getoption("--excel") else 2


@pytest.fixture(scope="session")
def _built(tmp_path_factory):
    folder, paths = tmp_path_factory.mktemp("built"), {}

    def build(options):
        key = repr(sorted(options.items()))
        if key not in paths:
            paths[key] = folder / f"{len(paths)}.xlsm"
            xlife.new_life(paths[key], **options)
        return paths[key]

    return build


@pytest.fixture
def make(_built, tmp_path):
    """A fresh copy of the workbook that `xlife.new_life` makes from these options."""

    def copy(name="life.xlsm", **options):
        return shutil.copyfile(_built({"portable": True, **options}), tmp_path / name)

    return copy
