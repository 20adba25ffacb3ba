"""Choosing what to show for a question, by words, meaning, entities, conversations and time."""
