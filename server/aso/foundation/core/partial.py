"""Dataclasses for a partial change, where an absent field differs from a cleared one."""

from enum import Enum
from typing import Any, Final, TypeAlias, TypeVar

T = TypeVar("T")


class Unset(Enum):
    UNSET = "unset"


UNSET: Final = Unset.UNSET
# A field of a change, such as `note: Maybe[str | None] = UNSET`.
Maybe: TypeAlias = T | Unset


def given(change: object, *names: str) -> dict[str, Any]:
    """The fields that a change sets, for `set_fields`: of those named, or else of all."""
    values = vars(change)
    return {name: values[name] for name in names or values if values[name] is not UNSET}
