"""The `memgauge` command."""
