"""`memgauge conform`"""

from typing import Annotated

from cyclopts import Parameter

from benchmark.cli import options


async def conform(
    system: str,
    *,
    model: Annotated[str | None, Parameter(help="The model to give it. By default, the embedded model.")] = None,
    config: options.Config = None,
    allow: options.Allow = None,
    timeout: options.Timeout = None,
    unconfined: options.Unconfined = None,
) -> int:
    """Try a system on a few messages, and say what it gets wrong about the contract. Exits 1 on a fault.

    Parameters
    ----------
    system
        A system's name, module:Class or PATH/adapter.json.
    """
    from benchmark.run.experiment import Experiment
    from benchmark.run.outside.conformance import examine

    given = {"models": model, "allow": allow, "timeout": timeout, "unconfined": unconfined}
    faults = 0
    async for finding in examine(Experiment.configured(config, systems=system, **given)):
        print(f"{finding.level:5} {finding.check}" + (f": {finding.detail}" if finding.detail else ""), flush=True)
        faults += finding.level == "FAULT"
    print(f"{system} has {faults} fault{'s' * (faults != 1)}." if faults else f"{system} keeps the contract.")
    return 1 if faults else 0
