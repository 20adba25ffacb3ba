"""Plots that can be read without colour: shape, fill and position carry the meaning."""
