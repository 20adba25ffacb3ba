"""Who is who: the accounts and nicknames of a person, and the old and new names of a project."""
