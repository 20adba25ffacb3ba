"""The self-model agent: evidence, knowledge, judgment, execution."""
