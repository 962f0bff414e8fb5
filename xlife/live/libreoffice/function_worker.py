"""Computes worksheet functions for `uno_helper.py`, with a line of JSON each way.

It is a process of its own because a call may come while the attached Python waits for LibreOffice.
"""

import json
import sys

from xlife.games import worksheet_functions


def main() -> None:
    functions = {function.__name__: function for function in worksheet_functions()}
    for line in sys.stdin.buffer:
        name, blocks = json.loads(line)
        arguments = [rows[0][0] if len(rows) == len(rows[0]) == 1 else rows for rows in blocks]
        print(json.dumps(functions[name](*arguments)), flush=True)


if __name__ == "__main__":
    main()
