"""The parts of recall that can be turned off, to measure what each adds."""

from benchmark.search.options import Options


class Layers(Options):
    conversation: bool = True
    """Score a passage with those around it, and show a question with its reply."""
    identity: bool = True
    """Know who wrote what, and every name of a person or project."""
    time: bool = True
    """Read dates, and follow the history of a value."""
    leads: bool = True
    """Look up the names that the best passages bring in, each item that a question lists, and a project's news."""
