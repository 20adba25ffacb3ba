"""Intervals, paired tests and the regression gate."""
