"""What was said: append-only, never rewritten."""
