"""A GGUF model run in this process by llama.cpp."""

import asyncio
import atexit
import json
import os
import secrets
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmark.models.allowance import Allowance
from benchmark.models.completion import Body, Check, Completion
from benchmark.models.config import ModelConfig
from benchmark.models.failure import Failure
from benchmark.models.interface import ModelError, StopRunError, TooLongError
from benchmark.models.threads import thread_count
from benchmark.models.weights import describe, find_weights

_LONGEST_SOCKET_PATH = 100
_NOT_BLANK = r"root ::= [^ \t\r\n] .*"

# One call uses every core, so all embedded models of the process take turns on one thread, and stay loaded.
_worker = ThreadPoolExecutor(1, thread_name_prefix="llama")
_servers: dict[tuple[str, int], Any] = {}


class Embedded:
    def __init__(self, config: ModelConfig, allowance: Allowance) -> None:
        self.address = f"local {describe(config.model)}"
        self._config = config
        self._allowance = allowance
        self._unusable: StopRunError | None = None

    async def send(self, key: str, body: Body, check: Check) -> Completion:
        try:
            return await asyncio.get_running_loop().run_in_executor(_worker, self._generate, body)
        except StopRunError as error:
            self._allowance.stop(str(error))

    async def close(self) -> None:
        pass

    def _generate(self, body: Body) -> Completion:
        self._allowance.check()
        server = self._server()
        start = time.monotonic()
        reply = self._ask(server, body)
        if reply.choice.get("finish_reason") == "stop" and not reply.text and "response_format" not in body:
            # A small model sometimes ends its turn at once, and would do so again on every resume.
            reply = self._ask(server, {**body, "grammar": _NOT_BLANK})
        return Completion(reply.body, time.monotonic() - start)

    def _ask(self, server: Any, body: Body) -> Completion:
        try:
            reply = server.handle_chat_completions(self._request(body))
        except (RuntimeError, ValueError) as error:
            reply = {"error": str(error)}
        if "choices" not in reply:
            failure = Failure.read(400, reply)
            raise (TooLongError if failure.too_long else ModelError)(failure.message)
        return Completion({name: reply[name] for name in ("choices", "usage")})

    def _request(self, body: Body) -> Any:
        thinking = {"chat_template_kwargs": {"enable_thinking": self._config.reasoning_tokens > 0}}
        text = json.dumps({"cache_prompt": True, **thinking, **body}, ensure_ascii=False)
        # llama.cpp would obey a control token such as <|im_end|> in a document, and refuses lone surrogates.
        return json.loads(text.replace("<|", "< |").encode(errors="replace"))

    def _server(self) -> Any:
        if self._unusable:
            raise self._unusable
        loaded = (self.address, self._config.window)
        if loaded not in _servers:
            try:
                _servers[loaded] = _load(find_weights(self._config.model), self._config.window)
            except StopRunError as error:
                # Remembered, or each queued call would try the download again.
                self._unusable = error
                raise
        return _servers[loaded]


def _load(weights: Path, window: int) -> Any:
    # OpenMP's threads would spin while they wait, which makes a machine that has any other work several times slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(weights)
    params.n_ctx = window
    params.n_parallel = 1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = thread_count()
    params.cache_ram_mib = 1024
    params.warmup = params.fit_params = params.ui = False
    params.verbosity = -1
    params.n_threads_http = 1
    # The library always listens, though we call it directly. Nobody can reach a socket whose file is gone,
    # and where there can be no such socket, nobody knows the key.
    params.api_keys = [secrets.token_hex()]
    with tempfile.TemporaryDirectory() as private:
        socket = f"{private}/llama.sock"
        params.hostnames = [socket if os.name == "posix" and len(socket) < _LONGEST_SOCKET_PATH else "127.0.0.1"]
        try:
            return xllamacpp.Server(params)
        except RuntimeError as error:
            raise StopRunError(f"llama.cpp cannot load {weights}. Is it a whole GGUF file of a chat model?") from error


atexit.register(_servers.clear)
