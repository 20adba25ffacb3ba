"""Simulates a workplace from a seed, renders it as mail and chat, and derives questions from the simulation."""
