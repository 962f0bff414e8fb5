"""Imports point one way, as docs/architecture.md says."""

import re
from pathlib import Path

import xlife

LAYERS = [
    {"errors"},
    {"texts", "office"},
    {"life", "fifteen"},
    {"play", "lesson"},
    {"workbook"},
    {"checking", "pictures"},
    {"api", "live"},
    {"cli"},
]


def test_a_package_imports_only_from_the_layers_below_it():
    root = Path(xlife.__file__).parent
    for height, layer in enumerate(LAYERS):
        for package in layer:
            modules = [*(root / package).rglob("*.py")] or [root / f"{package}.py"]
            code = "".join(module.read_text("utf-8") for module in modules)
            imported = set(re.findall(r"from xlife(?:\.| import )(\w+)", code))
            assert imported <= {package}.union(*LAYERS[:height]), package
