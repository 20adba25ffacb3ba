"""Generates a suite into a folder."""

import asyncio
from functools import partial
from pathlib import Path

from benchmark.api import InputError
from benchmark.suite.layout import write_corpus
from corpora.generator.generate import generate
from corpora.generator.phrasebook import load_phrasebook


def export(
    out: Path, seed: int, documents: int, questions: int, industry: str | None, wording: Path | None, model: str | None
) -> str:
    """Returns a summary for the user."""
    # What a killed run left behind is not the user's, and `write_corpus` clears it away.
    if out.exists() and (not out.is_dir() or any(not path.name.startswith(".writing-") for path in out.iterdir())):
        raise InputError(f"{out} exists and is not an empty folder. Choose another, or remove it first.")
    build = partial(
        generate, seed, documents, questions, industry, wording=load_phrasebook(wording) if wording else None
    )
    if model:
        from corpora.generator.reword import reword_with

        edits = asyncio.run(reword_with(model, build))
        corpus, note = build(editor=edits.apply), f" {edits.summary}"
    else:
        corpus, note = build(), ""
    write_corpus(corpus, out)
    return f"Wrote {corpus.id} to {out}: {len(corpus.documents):,} documents and {len(corpus.cases):,} questions.{note}"
