"""The one exception that xlife raises on purpose."""

__all__ = ["XlifeError"]


class XlifeError(Exception):
    """Bad input or a refusal. The message is one line that names the cause and the remedy."""
