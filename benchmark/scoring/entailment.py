"""A DeBERTa-v3 entailment model, run in NumPy from its published weights, so that judging needs no PyTorch."""

import json

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer, Truncation

from benchmark.models.hub import hub_file
from benchmark.models.threads import thread_count

Floats = NDArray[np.float32]


class Entailment:
    def __init__(self, repository: str) -> None:
        self._threads = ThreadpoolController()
        self._config = json.loads(hub_file(repository, "config.json").read_text(encoding="utf-8"))
        tokenizer = Tokenizer.from_file(str(hub_file(repository, "tokenizer.json")))
        tokenizer.truncation = Truncation(self._config["max_position_embeddings"])
        self._tokenizer = tokenizer.compile()
        published = load_file(hub_file(repository, "model.safetensors"))
        self._words = published.pop("deberta.embeddings.word_embeddings.weight")
        self._weights = {name.removeprefix("deberta."): w.astype(np.float32) for name, w in published.items()}
        self._layers = [f"encoder.layer.{n}" for n in range(self._config["num_hidden_layers"])]
        distances = self._norm("encoder.LayerNorm", self._weights["encoder.rel_embeddings.weight"])
        self._distances = {
            name: self._heads(self._dense(name, distances))
            for layer in self._layers
            for name in (f"{layer}.attention.self.query_proj", f"{layer}.attention.self.key_proj")
        }

    def weigh(self, premise: str, hypothesis: str) -> tuple[float, int]:
        """The log-odds that the premise implies the hypothesis, and the number of tokens read."""
        tokens = self._tokenizer.encode((premise, hypothesis), encode_special_tokens=True, padding=None).ids
        with self._threads.limit(limits=thread_count(), user_api="blas"):
            logits = self._logits(list(tokens))
        entails = self._config["label2id"]["entailment"]
        return float(logits[entails] - np.logaddexp.reduce(np.delete(logits, entails))), len(tokens)

    def _logits(self, tokens: list[int]) -> Floats:
        state = self._norm("embeddings.LayerNorm", self._words[tokens].astype(np.float32))
        for layer in self._layers:
            projected = (self._dense(f"{layer}.attention.self.{p}_proj", state) for p in ("query", "key", "value"))
            state = self._add(f"{layer}.attention.output", self._attend(layer, *map(self._heads, projected)), state)
            state = self._add(f"{layer}.output", _gelu(self._dense(f"{layer}.intermediate.dense", state)), state)
        return self._dense("classifier", _gelu(self._dense("pooler.dense", state[0])))

    def _attend(self, layer: str, query: Floats, key: Floats, value: Floats) -> Floats:
        """Attention by content, plus content to distance and distance to content."""
        buckets = self._buckets(query.shape[1])
        used = slice(buckets.min(), buckets.max() + 1)
        at, row = buckets - used.start, np.arange(len(buckets))
        to_distance = query @ self._distances[f"{layer}.attention.self.key_proj"][:, used].swapaxes(1, 2)
        from_distance = key @ self._distances[f"{layer}.attention.self.query_proj"][:, used].swapaxes(1, 2)
        scores = query @ key.swapaxes(1, 2) + to_distance[:, row[:, None], at] + from_distance[:, row[None, :], at]
        shares = np.exp((scores - scores.max(axis=-1, keepdims=True)) / (3 * query.shape[-1]) ** 0.5)
        mixed: Floats = (shares / shares.sum(axis=-1, keepdims=True)) @ value
        return mixed.swapaxes(0, 1).reshape(len(row), -1)

    def _buckets(self, length: int) -> NDArray[np.int64]:
        """The row of the distance table for each two tokens: exact when near, logarithmic when far."""
        span, longest = self._config["position_buckets"], self._config["max_position_embeddings"]
        near = span // 2
        offset = np.subtract.outer(np.arange(length), np.arange(length))
        growth = np.log(np.maximum(abs(offset), near) / near) / np.log((longest - 1) / near)
        far = np.sign(offset) * (near + np.ceil(growth * (near - 1)))
        return np.where(abs(offset) <= near, offset, far).astype(np.int64) + int(span)

    def _heads(self, rows: Floats) -> Floats:
        return rows.reshape(len(rows), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _add(self, name: str, rows: Floats, residual: Floats) -> Floats:
        return self._norm(f"{name}.LayerNorm", self._dense(f"{name}.dense", rows) + residual)

    def _dense(self, name: str, rows: Floats) -> Floats:
        return np.asarray(rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _norm(self, name: str, rows: Floats) -> Floats:
        centred = rows - rows.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        normal: Floats = centred / spread * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return normal


def _gelu(x: Floats) -> Floats:
    """The tanh form, which NumPy vectorises."""
    result: Floats = 0.5 * x * (1 + np.tanh(0.7978846 * (x + 0.044715 * x * x * x)))
    return result
