"""What may be done: jobs, proposals and approval."""
