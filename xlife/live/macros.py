"""What the workbook's VBA calls through the xlwings add-in's RunPython."""

import xlwings as xw

from xlife.live import runner
from xlife.live.sheet import LiveBook

__all__ = ["answer"]


def answer() -> None:
    """Play the calling workbook's waiting clicks. A run is left to a process of its own."""
    runner.answer_and_hand_over(LiveBook(xw.Book.caller()))
