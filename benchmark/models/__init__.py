"""One async interface for chat and embeddings, with a cache and usage counts."""

import os

# ONNX Runtime starts its uploader at import, before its own switch for telemetry can be called.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
