"""What happens in the world. A story is free of wording: who says which kind of thing when, and what can be asked."""
