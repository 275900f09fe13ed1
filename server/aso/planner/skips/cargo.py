"""What a skip truck has aboard, and how a job, a site or a yard changes that."""

from collections.abc import Callable
from typing import NamedTuple

from aso.planner.model import LOOSE, Cargo, Full, Slots, Task


class Body(NamedTuple):
    """Trucks that agree in this can carry the same."""

    slots: Slots
    max_kg: int
    max_litres: int


def room_for_empties(slots: Slots, cargo: Cargo) -> int:
    """A slot holds one full skip, or its share of the empty ones. Negative if it is overloaded."""
    places = (slots.full - len(cargo.fulls)) * slots.empty // slots.full
    return places - len(cargo.empties) - len(cargo.owed)


def without_empty(cargo: Cargo, size: int) -> Cargo:
    empties = list(cargo.empties)
    empties.remove(size)
    return cargo._replace(empties=tuple(empties))


def with_waste_of(task: Task, cargo: Cargo) -> Cargo:
    """Loose waste shares one slot."""
    if task.skip:
        full = Full(task.skip.size, task.services, task.kg, home=task.skip.home)
        return cargo._replace(fulls=(*cargo.fulls, full))
    nothing = Full(LOOSE, frozenset(), kg=0)
    loose = next((full for full in cargo.fulls if full.size == LOOSE), nothing)
    grown = Full(
        LOOSE, loose.services | task.services, loose.kg + task.kg, loose.litres + task.litres
    )
    return cargo._replace(fulls=(*(full for full in cargo.fulls if full is not loose), grown))


def tipped(cargo: Cargo, is_taken: Callable[[Full], bool]) -> Cargo:
    """A tipped skip is an empty one like any other, unless its customer waits for it."""
    taken = [full for full in cargo.fulls if is_taken(full) and full.size != LOOSE]
    free = [full.size for full in taken if full.home is None]
    return Cargo(
        empties=tuple(sorted([*cargo.empties, *free])),
        fulls=tuple(full for full in cargo.fulls if not is_taken(full)),
        owed=(*cargo.owed, *(full for full in taken if full.home)),
    )


def is_too_heavy(body: Body, cargo: Cargo) -> bool:
    kg = sum(full.kg for full in cargo.fulls)
    return kg > body.max_kg or any(full.litres > body.max_litres for full in cargo.fulls)
