"""A simulated workplace, rendered as a suite."""
