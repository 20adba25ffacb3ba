"""`memgauge generate`."""

from pathlib import Path


def generate(
    *,
    out: Path,
    seed: int = 0,
    documents: int = 1000,
    questions: int | None = None,
    industry: str | None = None,
    wording: Path | None = None,
    model: str | None = None,
) -> None:
    """Simulate a workplace, and write its mail and chat as a suite with questions and a key.

    Parameters
    ----------
    out
        A new or empty folder.
    seed
        The same seed and options give the same bytes.
    documents
        How many emails and channel days, from 50 to 200,000.
    questions
        How many questions. By default, one for every four documents.
    industry
        construction, healthcare, logistics or software. By default, the seed chooses.
    wording
        A phrasebook (YAML) to use in place of the built-in one.
    model
        A model that rewords the sentences which state facts. A rewording that loses a fact is dropped.
    """
    from corpora.generator.export import export

    print(export(out, seed, documents, documents // 4 if questions is None else questions, industry, wording, model))
