"""The `selfmodel` command."""

import logging
import os
import sqlite3
import sys
from collections.abc import Callable, Sequence
from io import TextIOWrapper

from cyclopts import App, CycloptsError

from benchmark.api import InputError
from benchmark.collector import collect_seldom
from selfmodel_agent.cli import agenda, drafts, identities, intents, learning, questions, schedule, serving, upkeep

COMMANDS: dict[str, Callable[..., object]] = {
    "ingest": learning.ingest,
    "ask": questions.ask,
    "timeline": questions.timeline,
    "priority": intents.commands("priority"),
    "goal": intents.commands("goal"),
    "today": agenda.today,
    "move": agenda.move,
    "ignore": agenda.ignore,
    "restore": agenda.restore,
    "done": agenda.done,
    "preferences": agenda.preferences,
    "audit": agenda.audit,
    "draft": drafts.draft,
    "drafts": drafts.drafts,
    "approve": drafts.approve,
    "discard": drafts.discard,
    "tick": schedule.tick,
    "settings": schedule.settings,
    "mcp": serving.mcp,
    "walkthrough": serving.walkthrough,
    "joins": identities.joins,
    "join": identities.join,
    "separate": identities.separate,
    "check": upkeep.check,
    "export": upkeep.export,
    "forget": upkeep.forget,
}

app = App(
    name="selfmodel",
    help="A private memory of your mail and chat.",
    result_action="return_value",
    help_format="plaintext",
)
for order, (name, command) in enumerate(COMMANDS.items()):
    app.command(command, name=name)
    app[name].sort_key = order


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        return int(app(list(arguments), exit_on_error=False) or 0)
    except CycloptsError:
        return 2
    except (InputError, OSError) as error:
        print(f"selfmodel: {error}", file=sys.stderr)
    except sqlite3.DatabaseError as error:
        advice = (
            "Check the free space" if isinstance(error, sqlite3.OperationalError) else "Run `selfmodel check --repair`"
        )
        print(f"selfmodel: cannot use the memory: {error}. {advice}, then run this again.", file=sys.stderr)
    return 2


def main() -> None:
    collect_seldom()
    os.umask(0o077)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Under cron the locale may be ASCII, and messages are not.
    logging.basicConfig(format="%(message)s")
    sys.exit(run(sys.argv[1:]))
