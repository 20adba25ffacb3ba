"""What memgauge is timed against. Each file is a program of its own."""
