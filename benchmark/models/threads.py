"""How many processor threads the models on this machine may use."""

import os

from benchmark.api import InputError


def thread_count() -> int:
    """`MEMGAUGE_THREADS`, or else the cores that this process may run on."""
    if chosen := os.environ.get("MEMGAUGE_THREADS", "").strip():
        if not chosen.isdecimal() or int(chosen) < 1:
            raise InputError(f"MEMGAUGE_THREADS must be a whole number from 1 up, not {chosen!r}.")
        return int(chosen)
    return os.process_cpu_count() or 1
