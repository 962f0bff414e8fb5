"""The other end of `calculator.py`, with a line of JSON each way. It takes BOOK and SECONDS."""

import faulthandler
import json
import os
import sys
from contextlib import suppress
from functools import cached_property
from typing import Any

import ironcalc

_MAX_BYTES = 2_000_000_000


class Worker:
    def __init__(self, path: str) -> None:
        self._path, self._is_evaluated = path, False

    @cached_property
    def _model(self) -> ironcalc.Model:
        return ironcalc.load_from_xlsx(self._path)

    def evaluate(self, writes: list[Any], reads: list[Any]) -> list[Any]:
        model = self._model
        sheets = {sheet["name"]: n for n, sheet in enumerate(model.get_worksheets_properties())}
        for title, top, left, rows in writes:
            for row, values in enumerate(rows, top):
                for column, value in enumerate(values, left):
                    self._write((sheets[title], row, column), value)
        if writes or not self._is_evaluated:
            model.evaluate()
        self._is_evaluated = True
        return [self._read_block(sheets[title], *block) for title, *block in reads]

    def _read_block(self, sheet: int, top: int, left: int, rows: int, columns: int) -> list[Any]:
        across = range(left, left + columns)
        return [[self._read(sheet, row, at) for at in across] for row in range(top, top + rows)]

    def _write(self, cell: tuple[int, int, int], value: list[str] | str | float | None) -> None:
        if value is None:
            self._model.clear_cell_contents(*cell)
        elif isinstance(value, list):
            self._model.update_cell_with_formula(*cell, *value)
        elif isinstance(value, str):
            self._model.update_cell_with_text(*cell, value)
        elif isinstance(value, bool):
            self._model.update_cell_with_bool(*cell, value)
        else:
            self._model.update_cell_with_number(*cell, value)

    def _read(self, sheet: int, row: int, column: int) -> object:
        """Read a cell's value. An error value travels in a list."""
        value = self._model.get_cell_value(sheet, row, column)
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, str) and value.startswith("#"):
            is_error = self._model.get_cell_type(sheet, row, column) == ironcalc.CellType.ErrorValue
            return [value] if is_error else value
        return value


def main(path: str, seconds: str) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_BYTES, _MAX_BYTES))
    # IronCalc prints its warnings to standard output.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    worker = Worker(path)
    for line in sys.stdin.buffer:
        # Ends this process even while IronCalc holds the interpreter, should a kill miss it.
        faulthandler.dump_traceback_later(float(seconds), exit=True)
        try:
            reply: list[Any] = [None, worker.evaluate(**json.loads(line))]
        except ironcalc.WorkbookError as error:
            reply = [str(error), None]
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
