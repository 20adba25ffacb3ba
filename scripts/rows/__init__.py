"""The rows of the table. Each function measures one job beside its peer."""
