"""Holding a run to a reference, for CI."""
