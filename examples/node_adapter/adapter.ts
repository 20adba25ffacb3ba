// The documents with the nearest embeddings, then one model call. Node.js runs it as it is, with no packages.
import { appendFileSync, createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

type Note = { id: string; text: string; vector: number[] };
type Question = { id: string; question: string; budget: number };

const [command, state, corpus] = process.argv.slice(2);
const store = join(state, "notes.jsonl");

function rows(input: Readable): Promise<any[]> {
  return Array.fromAsync(createInterface({ input }), (line) => JSON.parse(line));
}

async function call(path: string, body: object): Promise<any> {
  const reply = await fetch(process.env.OPENAI_BASE_URL + path, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${process.env.OPENAI_API_KEY}` },
    body: JSON.stringify({ model: "any", ...body }),
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

async function embed(input: string): Promise<number[]> {
  return (await call("/embeddings", { input })).data[0].embedding;
}

async function answer({ id, question, budget }: Question, notes: Note[]): Promise<void> {
  const wanted = await embed(question);
  const best = notes
    .map((note) => ({ ...note, score: note.vector.reduce((sum, x, i) => sum + x * wanted[i], 0) }))
    .toSorted((a, b) => b.score - a.score)
    .slice(0, 2);
  const context = best.map((note) => note.text).join("\n\n").slice(0, budget);
  const content = `${context}\n\nAnswer briefly from the notes above: ${question}`;
  const reply = await call("/chat/completions", { max_tokens: 100, messages: [{ role: "user", content }] });
  const source_ids = best.map((note) => note.id);
  console.log(JSON.stringify({ id, answer: reply.choices[0].message.content, source_ids, context }));
}

if (command === "ingest") {
  for (const row of await rows(createReadStream(join(corpus, "manifest.jsonl")))) {
    const body = readFileSync(join(corpus, row.path), "utf8").replace(/^---\n.*?\n---\n/s, "").trim();
    const text = `${row.timestamp.slice(0, 10)}: ${body}`;
    appendFileSync(store, JSON.stringify({ id: row.doc_id, text, vector: await embed(text) }) + "\n");
  }
} else {
  const notes = await rows(createReadStream(store));
  const waiting = (await rows(process.stdin)).values();
  const worker = async () => {
    for (const question of waiting) await answer(question, notes);
  };
  await Promise.all(Array.from({ length: 8 }, worker));
}
