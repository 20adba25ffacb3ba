"""A BERT-style ONNX model with its tokenizer."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from benchmark.models.threads import thread_count

if TYPE_CHECKING:
    from tokenizers import Encoding


class Encoder:
    """Loading and running both block, so call them from a worker thread.

    Each text runs alone, and the cores take different texts. An int8 model scales its activations by the whole
    batch, so in a batch a text's result would depend on its neighbours; and on a processor batches gain little.
    """

    def __init__(self, model: Path | bytes, tokenizer: Path, max_tokens: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._workers = ThreadPoolExecutor(thread_count(), thread_name_prefix="onnx")
        editable = Tokenizer.from_file(tokenizer)
        editable.padding, editable.truncation = None, Truncation(max_tokens)
        self._tokenizer = editable.compile()

    def run(self, texts: Sequence[str | tuple[str, str]]) -> Iterator[NDArray[np.float32]]:
        """The model's first output for each text or pair, in order."""
        # A "[SEP]" in a document is text like any other.
        encodings = [self._tokenizer.encode(text, encode_special_tokens=True) for text in texts]
        return self._workers.map(self._run_one, encodings)

    def _run_one(self, encoding: Encoding) -> NDArray[np.float32]:
        feed = {
            "input_ids": encoding.ids,
            "token_type_ids": encoding.type_ids,
            "attention_mask": encoding.attention_mask,
        }
        outputs = self._session.run(None, {name: np.array([feed[name]], dtype=np.int64) for name in self._inputs})
        return np.asarray(outputs[0][0])
