"""A system's settings, checked once."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from benchmark.api import InputError


class Options(BaseModel):
    """Subclass it to give a system settings. As it is, it accepts none."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def read_options[Chosen: Options](system: str, options: Mapping[str, Any], shape: type[Chosen]) -> Chosen:
    try:
        return shape.model_validate(options)
    except ValidationError as error:
        problem = error.errors()[0]
        name = problem["loc"][0]
        if problem["type"] == "extra_forbidden":
            known = ", ".join(shape.model_fields) or "none"
            raise InputError(f"{system} has no option {name!r}. Its options: {known}.") from None
        raise InputError(f"The option {name!r} of {system} is wrong: {problem['msg']}.") from None
