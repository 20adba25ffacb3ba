"""The Markdown pages: writing them, and keeping what the user changes in them."""
