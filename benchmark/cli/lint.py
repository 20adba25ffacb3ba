"""`memgauge lint`."""


def lint(suite: str) -> int:
    """Check a suite's ids, gold sources, keys, questions and category sizes. Exits 1 on an error.

    Parameters
    ----------
    suite
        A built-in name or a path.
    """
    from benchmark.scoring.rules import supports
    from benchmark.suite.lint import lint as lint_suite

    result = lint_suite(suite, supports)
    for finding in sorted(result.findings, key=lambda finding: finding.level):
        print(": ".join(filter(None, [finding.level, finding.subject, finding.message])))
    counts = {
        "question": result.questions,
        "document": result.documents,
        "error": result.errors,
        "warning": len(result.findings) - result.errors,
    }
    print(f"{result.suite}:", ", ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items()))
    return 1 if result.errors else 0
