"""Turns a BERT classifier's published weights into an 8-bit ONNX graph, which runs without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

_FUSED = "com.microsoft"
_INPUTS = ("input_ids", "token_type_ids")
_LARGEST_WEIGHT = 63
"""One bit short of a byte, because processors without VNNI overflow on full-range products."""


def build_graph(config: Path, weights: Path) -> bytes:
    """A model from one unpadded sequence (`input_ids` and `token_type_ids`, each 1 by n) to its score."""
    settings = json.loads(config.read_text(encoding="utf-8"))
    graph = _Graph({name.removeprefix("bert."): w for name, w in load_file(weights).items()}, settings)
    state = graph.embed()
    layers = settings["num_hidden_layers"]
    for number in range(layers):
        # Only the first token is classified, so the last layer need not work out the others.
        wanted = graph.first_token(state) if number == layers - 1 else state
        state = graph.layer(f"encoder.layer.{number}", state, wanted)
    return graph.finish(graph.dense("classifier", graph.node("Tanh", graph.dense("pooler.dense", state))))


class _Graph:
    def __init__(self, weights: dict[str, NDArray[np.float32]], settings: dict[str, Any]) -> None:
        self._weights, self._settings = weights, settings
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def embed(self) -> str:
        tables = [f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position", "token_type")]
        narrowed = [self.node("Cast", name, to=TensorProto.INT32) for name in _INPUTS]
        inputs = [*narrowed, *map(self._published, tables), *self._norm("embeddings")]
        epsilon = self._settings["layer_norm_eps"]
        outputs = ["embedded", "mask"]
        self._nodes.append(helper.make_node("EmbedLayerNormalization", inputs, outputs, domain=_FUSED, epsilon=epsilon))
        return outputs[0]

    def layer(self, name: str, state: str, wanted: str) -> str:
        query = self.dense(f"{name}.attention.self.query", wanted)
        key, value = (self.dense(f"{name}.attention.self.{part}", state) for part in ("key", "value"))
        heads = self._settings["num_attention_heads"]
        attended = self.node("MultiHeadAttention", query, key, value, domain=_FUSED, num_heads=heads)
        state = self._add_back(f"{name}.attention.output", attended, wanted)
        widened = self.node("Gelu", self.dense(f"{name}.intermediate.dense", state), domain=_FUSED)
        return self._add_back(f"{name}.output", widened, state)

    def dense(self, name: str, state: str) -> str:
        weight = self._weights[f"{name}.weight"].T
        scale = (np.abs(weight).max(axis=0) / _LARGEST_WEIGHT).astype(np.float32)
        parts: list[NDArray[Any]] = [np.rint(weight / scale).astype(np.int8), scale, np.zeros(len(scale), np.int8)]
        bias = self._published(f"{name}.bias")
        return self.node("DynamicQuantizeMatMul", state, *map(self._constant, parts), bias, domain=_FUSED)

    def first_token(self, state: str) -> str:
        return self.node("Gather", state, self._constant(np.zeros(1, np.int64)), axis=1)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def finish(self, score: str) -> bytes:
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in _INPUTS]
        output = helper.make_tensor_value_info(score, TensorProto.FLOAT, [1, 1, 1])
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())

    def _add_back(self, name: str, state: str, residual: str) -> str:
        inputs = self.dense(f"{name}.dense", state), residual, *self._norm(name)
        return self.node("SkipLayerNormalization", *inputs, domain=_FUSED, epsilon=self._settings["layer_norm_eps"])

    def _norm(self, name: str) -> list[str]:
        return [self._published(f"{name}.LayerNorm.{part}") for part in ("weight", "bias")]

    def _published(self, name: str) -> str:
        return self._constant(self._weights[name])

    def _constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, f"constant{len(self._constants)}"))
        return self._constants[-1].name
