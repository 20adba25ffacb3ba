"""Passages, word and vector indexes, and packing to a budget."""
