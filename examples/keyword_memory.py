"""A memory as a Python class, with an OpenAI client of its own, from `pip install openai`.

memgauge run --system examples/keyword_memory.py:KeywordMemory --out results/mine
"""

import re

from openai import OpenAI

from benchmark.api import Answer, Context


def words(text):
    return set(re.findall(r"\w{4,}", text.lower()))


class KeywordMemory:
    def __init__(self, setup):
        self.budget, self.client, self.documents = setup.budget, OpenAI(), []

    def ingest(self, documents):
        self.documents += documents

    def answer(self, question):
        best = sorted(self.documents, key=lambda document: -len(words(document.text) & words(question.text)))[:2]
        notes = "\n\n".join(document.text for document in best)[: self.budget]
        prompt = f"{notes}\n\nAnswer briefly from the notes above: {question.text}"
        reply = self.client.chat.completions.create(model="any", messages=[{"role": "user", "content": prompt}])
        ids = tuple(document.id for document in best)
        return Answer(reply.choices[0].message.content, ids, Context(notes, ids))
