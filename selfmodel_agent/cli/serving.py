"""`selfmodel mcp` and `selfmodel walkthrough`."""

from selfmodel_agent.cli.options import Home, Model, opened, show


async def mcp(*, model: Model = None, home: Home = None) -> None:
    """Serve recall, ask and today to another agent, read-only, over stdio."""
    from benchmark.extras import needs_extra

    with needs_extra("mcp", "The MCP server"):
        from selfmodel_agent.execution.mcp_server import build_server

    async with opened(home, model) as (memory, chat):
        await build_server(memory, chat).run_stdio_async()


async def walkthrough() -> None:
    """See the agenda at work on invented messages. It needs no model, and does not touch your memory."""
    from selfmodel_agent.execution import walkthrough as tour

    async for paragraph in tour.walkthrough():
        show(f"{paragraph}\n")
