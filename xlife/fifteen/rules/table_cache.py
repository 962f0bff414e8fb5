"""The pattern databases, built on first use. The 4x4's are kept in the user's cache folder."""

import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from xlife.fifteen.rules.tables import Table, build_table, groups_for

_CHECKSUM_BYTES = 4


def cache_file() -> Path:
    folder = os.environ.get("XLIFE_CACHE") or user_cache_path("xlife", appauthor=False)
    return Path(folder, "fifteen-6-6-3.v1")


@cache
def tables_for(rows: int, columns: int, gap: int) -> list[Table]:
    """The tables for a goal that has its gap in that cell."""
    groups = groups_for(rows, columns, gap)
    sizes = [1 << 4 * len(group) for group in groups]
    kept = (rows, columns, gap) == (4, 4, 15)
    if kept and (stored := _load(cache_file(), sum(sizes))) is not None:
        return np.split(stored, np.cumsum(sizes[:-1]))
    tables = [build_table(group, rows, columns, gap) for group in groups]
    if kept:
        _store(cache_file(), b"".join(table.tobytes() for table in tables))
    return tables


def _load(path: Path, size: int) -> Table | None:
    """Read the tables; None if missing or damaged, since a wrong bound gives wrong proofs."""
    try:
        # In memory from numpy, which asks for huge pages and so makes lookups quicker.
        data = np.fromfile(path, np.uint8)
    except OSError:
        return None
    if len(data) != size + _CHECKSUM_BYTES or _checksum(data[:size].data) != bytes(data[size:]):
        return None
    return data[:size]


def _store(path: Path, data: bytes) -> None:
    """Write the tables, whole or not at all. Where that fails, they are built each time."""
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}.tmp")
    with suppress(OSError):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data + _checksum(data))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)
