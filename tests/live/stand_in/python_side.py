"""What the stand-in add-in starts: it names the calling book, and runs the workbook's command."""

import sys

import xlwings as xw

from xlife.live.libreoffice import engine

pipe, name, command = sys.argv[1:]
book = engine.connect(pipe).books[name]
book.set_mock_caller()
assert xw.Book.caller().name == name
exec(command)
