"""Claims and activity sorted by topic. All of it is derived, and can be deleted and rebuilt."""
