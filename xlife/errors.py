"""The one exception that xlife raises on purpose."""

from importlib.util import find_spec

__all__ = ["XlifeError"]


class XlifeError(Exception):
    """Bad input or a refusal. The message is one line that names the cause and the remedy."""


def require(module: str, purpose: str) -> None:
    """Refuse work that needs a library which is left out of the install on Windows on ARM."""
    if find_spec(module) is None:
        raise XlifeError(
            f"{purpose} needs the library {module}, which is not installed; it has no build for "
            "Windows on ARM, so there use an x64 Python, and `pip install ironcalc python-sat`"
        )
