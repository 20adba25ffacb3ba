"""Readers of mail, chat and Markdown."""
