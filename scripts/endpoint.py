"""A chat endpoint on loopback that costs next to nothing: `python -m scripts.endpoint DELAY`. It prints its URL.

A GET returns the number of calls since the last GET.
"""

import asyncio
import json
import sys
from zlib import crc32

from aiohttp import web


def _content(request: bytes) -> str:
    """Answers differ from one another, so that no cache of verdicts can flatter a grader."""
    number = crc32(request)
    if b'"response_format"' in request:
        return json.dumps({"reason": "The answer was compared with the key.", "correct": number % 2 == 0})
    if b"GRADE:" in request:
        return f"The answer was compared with the key.\n\nGRADE: {'IC'[number % 2 == 0]}"
    return f"Going by the latest message, it is {number % 100_000}, as agreed on {1 + number % 28} March."


async def serve(delay: float) -> None:
    calls = 0

    async def reply(request: web.BaseRequest) -> web.Response:
        nonlocal calls
        if request.method == "GET":
            counted, calls = calls, 0
            return web.json_response(counted)
        calls += 1
        body = await request.read()
        if delay:
            await asyncio.sleep(delay)
        choice = {"index": 0, "message": {"role": "assistant", "content": _content(body)}, "finish_reason": "stop"}
        usage = {"prompt_tokens": len(body) // 4, "completion_tokens": 20, "total_tokens": len(body) // 4 + 20}
        about = {"id": "chatcmpl-0", "object": "chat.completion", "created": 0, "model": "bench"}
        return web.json_response({**about, "choices": [choice], "usage": usage})

    handler = web.Server(reply, access_log=None)
    server = await asyncio.get_running_loop().create_server(handler, "127.0.0.1", 0, backlog=1024)
    print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(float(sys.argv[1])))
