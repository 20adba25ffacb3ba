"""The garbage collector's settings for a command, which has its process to itself."""

import gc


def collect_seldom() -> None:
    """Suites and indexes are millions of objects that live to the end, and Python would search them again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
