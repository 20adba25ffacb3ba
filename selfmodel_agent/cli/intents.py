"""`selfmodel priority` and `selfmodel goal`."""

from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import App

from selfmodel_agent.cli.options import Home, home_folder, show

if TYPE_CHECKING:
    from selfmodel_agent.knowledge.intents import IntentKind, Intents


def commands(kind: IntentKind) -> App:
    app = App(help=f"State, list or drop a {kind}. Only you can: no message does.")

    def stated(home: Path | None) -> Intents:
        from selfmodel_agent.knowledge.intents import Intents

        return Intents(home_folder(home), kind)

    @app.command(help=f"State a {kind}, in a sentence.")
    def add(text: str, /, *, home: Home = None) -> None:
        intent = stated(home).state(text)
        show(f"{intent.id}  {intent.text}")

    @app.default
    @app.command(name="list", help=f"List each {kind} with its id.")
    def list_all(*, home: Home = None) -> None:
        lines = [f"{intent.id}  {intent.text}" for intent in stated(home).all()]
        show("\n".join(lines) or f'None yet. State one with `selfmodel {kind} add "..."`.')

    @app.command(help=f"Drop a {kind}, named by its id or its text.")
    def drop(which: str, /, *, home: Home = None) -> None:
        show(f"Dropped: {stated(home).drop(which).text}")

    return app
