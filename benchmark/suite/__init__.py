"""Suites: corpora, their questions and the key."""
