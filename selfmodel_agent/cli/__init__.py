"""The `selfmodel` command."""
