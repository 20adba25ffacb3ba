"""Embeddings, from the embedder that every system in the run uses."""

import base64

import numpy as np

from benchmark.models.interface import Embedder
from benchmark.models.usage import charge, metering
from benchmark.sandbox.proxy.wire import BadRequestError, Json

_WIDTHS = {"text-embedding-3-small": 1536, "text-embedding-3-large": 3072, "text-embedding-ada-002": 1536}
_WIDEST = 16_384
_MOST_TEXTS = 8192


async def embed(embedder: Embedder, body: Json) -> Json:
    texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
    if not (isinstance(texts, list) and 0 < len(texts) <= _MOST_TEXTS and all(isinstance(t, str) for t in texts)):
        raise BadRequestError(
            f"The input must be a text, or a list of up to {_MOST_TEXTS:,}. Token ids belong to another model; "
            "in LangChain, set check_embedding_ctx_length=False."
        )
    width = body.get("dimensions") or _WIDTHS.get(str(body.get("model")).rpartition("/")[2])
    if not (width is None or (isinstance(width, int) and 0 < width <= _WIDEST)):
        raise BadRequestError(f"The dimensions must be a whole number up to {_WIDEST:,}.")
    with metering() as meter:
        vectors = await embedder.embed(texts)
    charge(meter.usage)
    if width:
        # A store has its width built in. Zeros change no distance.
        vectors = np.pad(vectors[:, :width], ((0, 0), (0, max(0, width - vectors.shape[1]))))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    packed = body.get("encoding_format") == "base64"
    rows = [base64.b64encode(row.astype("<f4").tobytes()).decode() if packed else row.tolist() for row in vectors]
    return {
        "object": "list",
        "model": embedder.name,
        "data": [{"object": "embedding", "index": index, "embedding": row} for index, row in enumerate(rows)],
        "usage": dict.fromkeys(("prompt_tokens", "total_tokens"), meter.usage.embedding_tokens),
    }
