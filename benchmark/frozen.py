"""The base of the harness's validated records."""

from functools import cache

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)

    def model_post_init(self, _context: object, /) -> None:
        # Pydantic gives each object its own set of the fields that were given, which outweighs the values.
        object.__setattr__(self, "__pydantic_fields_set__", _all_fields(type(self)))


@cache
def _all_fields(model: type[BaseModel]) -> set[str]:
    return set(model.model_fields)
