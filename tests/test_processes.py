"""The protocol of worker processes."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from xlife.system.processes import Worker

DOUBLER = """
from types import SimpleNamespace
from xlife.system.processes import serve
serve(SimpleNamespace(double=lambda number: 2 * number))
"""


def test_threads_that_share_a_worker_each_get_their_own_replies():
    worker = Worker([sys.executable, "-c", DOUBLER], seconds=30)
    with closing(worker), ThreadPoolExecutor(4) as threads:
        doubled = threads.map(lambda number: worker.ask("double", number=number), range(200))
        assert list(doubled) == list(range(0, 400, 2))
