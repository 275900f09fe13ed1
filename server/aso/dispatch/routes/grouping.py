"""Which pickups are collected together, as one task of the planner."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from aso.dispatch.routes.loads import planned_load, total
from aso.planner.model import Site, Truck
from aso.work.pickups.models import Pickup


class _Takers(NamedTuple):
    """The indexes of the trucks and the sites that take a service's waste."""

    trucks: tuple[int, ...]
    sites: tuple[int, ...]


class _Likeness(NamedTuple):
    """Only pickups that agree in all of this may share a task."""

    place_id: int
    takers: _Takers
    pinned_to: int | None
    stop_position: int | None
    # A skip job stays by itself, and so does a pickup of which a load has been taken.
    own_id: int | None


def group_pickups(
    pickups: Sequence[Pickup],
    trucks: Sequence[Truck],
    sites: Sequence[Site],
    pinned: Mapping[int, int],
    stop_positions: Mapping[int, int],
    begun: Container[int],
) -> list[list[Pickup]]:
    """Alike pickups form one group, as far as it fits the smallest truck that may take it."""
    service_ids = {pickup.service_id for pickup in pickups}
    takers = {service_id: _takers_of(service_id, trucks, sites) for service_id in service_ids}

    alike: dict[_Likeness, list[Pickup]] = defaultdict(list)
    for pickup in pickups:
        likeness = _Likeness(
            place_id=pickup.pickup_place_id,
            takers=takers[pickup.service_id],
            pinned_to=pinned.get(pickup.id),
            stop_position=stop_positions.get(pickup.id),
            own_id=pickup.id if pickup.skip_action or pickup.id in begun else None,
        )
        alike[likeness].append(pickup)

    groups = []
    for likeness, members in alike.items():
        groups += _split_to_fit(members, [trucks[index] for index in likeness.takers.trucks])
    return groups


def _takers_of(service_id: int, trucks: Sequence[Truck], sites: Sequence[Site]) -> _Takers:
    return _Takers(
        trucks=tuple(index for index, truck in enumerate(trucks) if service_id in truck.services),
        sites=tuple(
            index
            for index, site in enumerate(sites)
            if site.services is None or service_id in site.services
        ),
    )


def _split_to_fit(pickups: Sequence[Pickup], trucks: Sequence[Truck]) -> list[list[Pickup]]:
    groups = [[pickups[0]]]
    for pickup in pickups[1:]:
        load = total(planned_load(each) for each in [*groups[-1], pickup])
        if all(load.kg <= truck.max_kg and load.litres <= truck.max_litres for truck in trucks):
            groups[-1].append(pickup)
        else:
            groups.append([pickup])
    return groups
