"""Writing the files of a results folder."""

from benchmark.outputs import write_file, write_json

__all__ = ["write_file", "write_json"]
