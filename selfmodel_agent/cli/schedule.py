"""`selfmodel tick`, and the settings that it runs by."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from selfmodel_agent.cli.options import Flag, Home, Model, home_folder, opened, require_paths, show

Several = Annotated[list[str] | None, Parameter(negative="")]


async def tick(*, model: Model = None, home: Home = None, policy: Path | None = None, unconfined: Flag = False) -> int:
    """Run the jobs that are due: intake every 30 minutes, review every 6 hours, upkeep nightly. For cron or systemd.

    Parameters
    ----------
    policy
        The sandbox's policy, in OpenShell's format. By default, the shipped one.
    unconfined
        Run the jobs without the sandbox.
    """
    if not unconfined:
        from selfmodel_agent.execution.confinement import tick_confined

        if (status := await tick_confined(home_folder(home), model, policy)) is not None:
            return status

    from selfmodel_agent.execution.jobs import run_due
    from selfmodel_agent.execution.settings import read_settings
    from selfmodel_agent.knowledge.folder import BusyError

    stated = read_settings(home_folder(home))
    try:
        async with opened(home, model, create=bool(stated.sources)) as (memory, chat):
            runs = await run_due(memory, chat, datetime.now().astimezone())
    except BusyError as busy:
        show(f"{busy} What is due stays due.")
        return 0
    for run in runs:
        if run.summary:
            show(f"{run.job}: {run.summary}")
        if run.failure:
            print(f"selfmodel: {run.job} is unfinished, and stays due: {run.failure}", file=sys.stderr)
    return 2 if any(run.failure for run in runs) else 0


def settings(
    *,
    source: Several = None,
    exclude_sender: Several = None,
    exclude_channel: Several = None,
    drop: Several = None,
    model: str | None = None,
    lookback_days: int | None = None,
    retention_days: int | None = None,
    home: Home = None,
) -> None:
    """Show or change settings.toml, which you can also edit.

    Parameters
    ----------
    source
        Add a file or folder for `selfmodel tick` to read.
    exclude_sender
        Leave out a name, an address or a domain.
    exclude_channel
        Leave out a chat channel.
    drop
        Take a source or an exclusion off its list.
    model
        The model for every command that is not given one.
    lookback_days
        Look for obligations in this many days before the newest message. 0 is no limit.
    retention_days
        Each night, forget messages that are older than this. 0 keeps everything.
    """
    from selfmodel_agent.execution.settings import FILE, change_settings, settings_text

    folder, paths = home_folder(home), [Path(path).expanduser().resolve() for path in source or ()]
    require_paths(paths)
    given = {"model": model, "lookback_days": lookback_days, "retention_days": retention_days}
    put = {name: value for name, value in given.items() if value is not None}
    add = {
        "sources": list(map(str, paths)),
        "exclude_senders": exclude_sender or [],
        "exclude_channels": exclude_channel or [],
    }
    change_settings(folder, put=put, add=add, drop=drop or [])
    show(f"# {folder / FILE}\n{settings_text(folder)}")
    if exclude_sender or exclude_channel:
        show("What the memory already holds stays until you run `selfmodel forget`.")
