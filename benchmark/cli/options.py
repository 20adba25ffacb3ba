"""The options that several commands share. Those left out come from `[run]` in memgauge.toml."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Suite = Annotated[str | None, Parameter(help="A built-in suite's name, or a path. By default, starter.")]
Systems = Annotated[
    list[str] | None,
    Parameter(negative=(), help="A system's name, module:Class or PATH/adapter.json. Repeat it for each system."),
]
Judge = Annotated[
    str | None,
    Parameter(help="The model whose verdicts lead, or `none`. By default the rules lead, beside the embedded judge."),
]
IngestModel = Annotated[
    str | None, Parameter(help="The model for ingest, or `none`. By default, the one that answers.")
]
Limit = Annotated[int | None, Parameter(help="Take only this many questions, spread over the types.")]
Concurrency = Annotated[int | None, Parameter(help="The most questions in flight at once. By default, 16.")]
Processes = Annotated[
    int | None, Parameter(help="The worker processes to use. By default, one for each core if the run is large.")
]
Cluster = Annotated[str | None, Parameter(help="The address of a Dask scheduler, whose workers then run the systems.")]
MaxSpend = Annotated[float | None, Parameter(help="Stop at this many dollars. The same command resumes.")]
Config = Annotated[Path | None, Parameter(help="The configuration file. By default, ./memgauge.toml if there is one.")]
Out = Annotated[Path, Parameter(help="The folder for the results and the report.")]
Unconfined = Annotated[bool | None, Parameter(negative=(), help="Run outside programs without the sandbox.")]
Allow = Annotated[
    list[str] | None, Parameter(negative=(), help="A HOST:PORT that outside programs may reach. Repeat it for each.")
]
Timeout = Annotated[float | None, Parameter(help="The seconds after which a stalled outside program is ended.")]
