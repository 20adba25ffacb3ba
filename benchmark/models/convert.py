"""Llama-architecture safetensors to a Q8_0 GGUF file."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from benchmark.models.interface import StopRunError

_Q8_0 = gguf.GGMLQuantizationType.Q8_0
_Q8_0_BLOCK = 32
_SMOLLM_SPLITTING = ["Digits", "ByteLevel"]


def check_convertible(repo: str, folder: Path) -> None:
    """Refuse, before the weights are downloaded, a model that would come out wrong."""
    config, tokenizer = _json(folder / "config.json"), _json(folder / "tokenizer.json")
    steps = [step["type"] for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    if config.get("model_type") != "llama":
        obstacle = f"its architecture is {config.get('model_type')}"
    elif config.get("rope_scaling") or config.get("attention_bias") or steps != _SMOLLM_SPLITTING:
        obstacle = "its tokenizer or attention differs from SmolLM's"
    elif not _chat_template(folder):
        obstacle = "it has no chat template"
    else:
        return
    raise StopRunError(
        f"Cannot convert {repo}: {obstacle}. Only Llama models built like SmolLM are converted here. "
        "Name a repository or a file that holds this model as GGUF."
    )


def convert(repo: str, folder: Path, shards: Sequence[Path], target: Path) -> None:
    config = _json(folder / "config.json")
    partial = target.with_suffix(".part")
    writer = gguf.GGUFWriter(partial, "llama")
    writer.add_name(repo)
    _add_shape(writer, config)
    _add_vocabulary(writer, config, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in _tensors(repo, shards):
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where transformers rotates the two halves of a head.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        renamed = names.get_name(name, try_suffixes=(".weight",))
        if renamed and tensor.ndim == 2 and tensor.shape[1] % _Q8_0_BLOCK == 0:
            writer.add_tensor(renamed, gguf.quantize(tensor, _Q8_0), raw_dtype=_Q8_0)
        elif renamed:
            writer.add_tensor(renamed, tensor)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        partial.replace(target)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise StopRunError(f"Cannot write {target}: {error}.") from error


def _tensors(repo: str, shards: Sequence[Path]) -> Iterator[tuple[str, NDArray[np.float32]]]:
    for shard in shards:
        unordered = safetensors.deserialize(shard.read_bytes())  # type: ignore[no-untyped-call]
        stored = sorted(unordered, key=lambda pair: pair[0])
        for name, raw in track(stored, description=f"Converting {repo}", console=Console(stderr=True)):
            data = raw.pop("data")
            if raw["dtype"] == "BF16":
                # NumPy has no bfloat16, which is the upper half of a float32.
                values = (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32)
            elif raw["dtype"] in ("F16", "F32"):
                values = np.frombuffer(data, "<f2" if raw["dtype"] == "F16" else "<f4").astype(np.float32)
            else:
                raise StopRunError(f"Cannot convert {repo}: its weights are stored as {raw['dtype']}.")
            yield name, values.reshape(raw["shape"])


def _add_shape(writer: Any, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(float(config.get("rope_parameters", config).get("rope_theta", 10_000)))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_vocabulary(writer: Any, config: dict[str, Any], folder: Path) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    tokens = [f"[PAD{number}]" for number in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for token, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = token, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_chat_template(folder))


def _chat_template(folder: Path) -> str:
    if (file := folder / "chat_template.jinja").exists():
        return file.read_text(encoding="utf-8")
    return str(_json(folder / "tokenizer_config.json").get("chat_template") or "")


def _json(file: Path) -> Any:
    return json.loads(file.read_bytes())
