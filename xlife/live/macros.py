"""What the workbook's VBA calls through the xlwings add-in's RunPython."""

import sys

import xlwings as xw

from xlife.live import runner
from xlife.live.book import LiveBook

__all__ = ["answer"]


def answer() -> None:
    """Play the calling workbook's waiting clicks. A run goes on after this has returned."""
    runner.answer_and_hand_over(LiveBook(xw.Book.caller()), stays_alive=_is_in_udf_server())


def _is_in_udf_server() -> bool:
    # A Python that the add-in starts for one call gets this argument.
    return sys.platform == "win32" and "--from_xl=1" not in sys.argv
