"""A loader for each benchmark format, and the starter suite."""
