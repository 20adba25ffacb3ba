"""Reading new messages for what the user owes or awaits. A model or a rule proposes, and code decides."""
