"""From answers to verdicts: rules, judge, evidence and blame."""
