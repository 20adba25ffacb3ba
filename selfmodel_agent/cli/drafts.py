"""`selfmodel draft`, `drafts`, `approve` and `discard`."""

from typing import TYPE_CHECKING, Literal

from selfmodel_agent.cli.options import Home, Model, chief_of, opened, show

if TYPE_CHECKING:
    from selfmodel_agent.execution.drafts import Draft


async def draft(
    number: int,
    /,
    *,
    via: Literal["email", "chat"] | None = None,
    text: str = "",
    model: Model = None,
    home: Home = None,
) -> None:
    """Draft a message to the other side of an obligation. Nothing is ever sent.

    Parameters
    ----------
    number
        The obligation, as `selfmodel today` shows it.
    via
        By default, what the memory says that they prefer, or else where it came up.
    text
        Your own words for the body.
    """
    from selfmodel_agent.execution.drafting import propose_draft

    with chief_of(home) as chief:
        async with opened(home, model) as (memory, chat):
            proposed = await propose_draft(chief, memory, number, chat, via=via, text=text)
    show(f"{_described(proposed)}\n`selfmodel approve {proposed.id}` writes it to a file.")


def drafts(*, home: Home = None) -> None:
    """Show the drafts that wait for your approval."""
    from selfmodel_agent.execution.drafts import Drafts

    with chief_of(home) as chief:
        waiting = Drafts(chief.folder, chief.ledger).all("state IN ('proposed', 'approved')")
    show("\n".join(map(_described, waiting)) or "No draft is waiting.")


def approve(number: int, /, *, home: Home = None) -> None:
    """Approve a draft. If the policy allows it, it becomes a file for you to send."""
    from selfmodel_agent.execution.drafts import Drafts

    with chief_of(home) as chief:
        show(f"Written to {Drafts(chief.folder, chief.ledger).approve(number, chief.settings)}. Nothing was sent.")


def discard(number: int, /, *, home: Home = None) -> None:
    """Discard a draft, and its file if it has one."""
    from selfmodel_agent.execution.drafts import Drafts

    with chief_of(home) as chief:
        Drafts(chief.folder, chief.ledger).discard(number)
    show(f"Draft {number} is discarded.")


def _described(draft: Draft) -> str:
    return f"Draft {draft.id}, for obligation {draft.obligation}. By {draft.medium}: {draft.reason}.\n\n{draft.text}"
