"""A policy file in NVIDIA OpenShell's format. A field that this sandbox cannot enforce is refused, never ignored."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from benchmark.api import InputError
from benchmark.inputs import MB, read_text
from benchmark.plain_yaml import UniqueKeys, parse_yaml
from benchmark.sandbox.policy import Access, Policy, Service, parse_service

_PRIVATE = ("/tmp", "/proc", "/dev/shm", "/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
"""The sandbox has its own of each."""
_TLS_PORT = 443


def _absolute(path: str) -> str:
    if not path.startswith("/") or ".." in path.split("/"):
        raise ValueError("a path must be absolute, with no `..`")
    return path


def _not_root(name: str) -> str:
    if name in ("root", "0"):
        raise ValueError("jobs cannot run as root")
    return name


Absolute = Annotated[str, AfterValidator(_absolute)]
Account = Annotated[str, Field(pattern=r"^[\w-]+$"), AfterValidator(_not_root)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A list whose entries are all commented out reads as null."""
        if not isinstance(given, dict):
            raise ValueError(f"it must be a map with fields such as `{next(iter(cls.model_fields))}`")
        return {name: value for name, value in given.items() if value is not None or name not in cls.model_fields}


class _Files(_Section):
    include_workdir: bool = True
    read_only: list[Absolute] = []
    read_write: list[Absolute] = []

    @model_validator(mode="after")
    def _not_everything(self) -> _Files:
        if Path("/") in map(Path, [*self.read_only, *self.read_write]):
            raise ValueError("name folders, not the whole of /")
        return self


class _Landlock(_Section):
    compatibility: Literal["best_effort", "hard_requirement"] = "hard_requirement"


class _Process(_Section):
    run_as_user: Account | None = None
    run_as_group: Account | None = None


class _Endpoint(_Section):
    host: str
    port: int = Field(gt=0, lt=1 << 16)
    protocol: Literal["rest"] | None = None
    enforcement: Literal["enforce"] = "enforce"
    access: Access | None = None

    @model_validator(mode="after")
    def _enforceable(self) -> _Endpoint:
        if self.protocol and not self.access:
            raise ValueError("`protocol: rest` needs `access`")
        if self.port == _TLS_PORT and self.access not in (None, "full"):
            raise ValueError(f"{self.access} cannot be enforced inside TLS, where only `access: full` can")
        try:
            parse_service(f"{self.host}:{self.port}")
        except InputError:
            raise ValueError("the host must be one name or IPv4 address, with no wildcard") from None
        return self


class _Binary(_Section):
    path: Absolute


class _Entry(_Section):
    name: str = ""
    endpoints: list[_Endpoint]
    binaries: list[_Binary] = Field(min_length=1)


class PolicyFile(_Section):
    version: Literal[1, "1"]
    filesystem_policy: _Files = _Files()
    landlock: _Landlock = _Landlock()
    process: _Process = _Process()
    network_policies: dict[str, _Entry] = {}

    def policy(self, workdir: Path) -> Policy:
        files = self.filesystem_policy
        return Policy(
            read_only=_shared(files.read_only),
            read_write=(*_shared(files.read_write), *([workdir] if files.include_workdir else [])),
            services=tuple(self._services()),
            user=self.process.run_as_user,
            group=self.process.run_as_group,
        )

    def _services(self) -> Iterator[Service]:
        for entry in self.network_policies.values():
            binaries = tuple(binary.path for binary in entry.binaries)
            for end in entry.endpoints:
                yield Service(end.host.lower(), end.port, end.access or "full", binaries)


def _shared(paths: Iterable[str]) -> tuple[Path, ...]:
    return tuple(path for path in map(Path, paths) if str(path) not in _PRIVATE)


class _Loader(UniqueKeys, yaml.SafeLoader):
    pass


def read_policy(path: Path) -> PolicyFile:
    text = read_text(path, MB)
    try:
        return PolicyFile.model_validate(parse_yaml(text, _Loader, path))
    except ValidationError as error:
        problem = error.errors()[0]
        unknown = problem["type"] == "extra_forbidden"
        why = "the sandbox cannot enforce this field" if unknown else problem["msg"].removeprefix("Value error, ")
        field = ".".join(map(str, problem["loc"])) or "the policy"
        raise InputError(f"{path}, line {_line(text, problem['loc'])}: {field}: {why}.") from None


def _line(text: str, place: Iterable[str | int]) -> int:
    node, line = yaml.compose(text), 0
    for step in place:
        if isinstance(node, yaml.MappingNode):
            key, node = next((pair for pair in node.value if pair[0].value == step), (None, None))
            line = key.start_mark.line if key else line
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
    return line + 1
