"""SQLite full-text search, then one model call. It needs only Python's standard library."""

import json
import os
import re
import sqlite3
import sys
from pathlib import Path
from urllib.request import Request, urlopen


def ingest(db, corpus):
    db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS notes USING fts5(id UNINDEXED, text, tokenize=porter)")
    for row in map(json.loads, (corpus / "manifest.jsonl").read_text().splitlines()):
        body = (corpus / row["path"]).read_text(encoding="utf-8").split("\n---\n", 1)[-1].strip()
        db.execute("INSERT INTO notes VALUES (?, ?)", (row["doc_id"], f"{row['timestamp'][:10]}: {body}"))
    db.commit()


def recall(db, row):
    query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", row["question"])) or '""'
    context, ids = "", []
    for id, text in db.execute("SELECT id, text FROM notes(?) ORDER BY rank", (query,)):
        if len(context) >= row["budget"]:
            break
        context += f"{text}\n\n"
        ids.append(id)
    return {"id": row["id"], "context": context[: row["budget"]], "source_ids": ids}


def answer(db, row):
    found = recall(db, row)
    prompt = f"{found['context']}\n\nAnswer briefly from the notes above: {row['question']}"
    body = {"model": "any", "max_tokens": 100, "messages": [{"role": "user", "content": prompt}]}
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
    request = Request(f"{os.environ['OPENAI_BASE_URL']}/chat/completions", json.dumps(body).encode(), headers)
    with urlopen(request) as reply:
        return found | {"answer": json.load(reply)["choices"][0]["message"]["content"]}


if __name__ == "__main__":
    command, state, *corpus = sys.argv[1:]
    db = sqlite3.connect(Path(state, "notes.db"))
    if command == "ingest":
        ingest(db, Path(*corpus))
    else:
        for line in sys.stdin:
            print(json.dumps({"answer": answer, "recall": recall}[command](db, json.loads(line))), flush=True)
