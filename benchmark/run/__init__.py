"""From a suite to results: plan, journal, runner and outside systems."""
