"""What needs attention: the ledger, ranking, corrections and preferences."""
