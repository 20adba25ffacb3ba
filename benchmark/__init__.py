"""The harness: runs memory systems on suites, scores them and reports."""
