"""Whether a skip truck's route keeps the rules of its slots. It is a part of `checker.py`."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from aso.planner.model import LOOSE, BringBack, Full, Problem, Restock, Task, Truck, Visit


def skip_faults(problem: Problem, truck: Truck, route: list[Visit]) -> Iterator[str]:
    deck = _Deck(truck)
    for visit in route:
        if deck.owed and not isinstance(visit.errand, BringBack):
            yield "does not bring a skip back at once"
        if visit.task is not None:
            yield from deck.do(problem.tasks[visit.task])
            yield from deck.overloads(visit.node)
        elif visit.site is not None:
            if not deck.tip(problem.sites[visit.site].services):
                yield f"has nothing that site {visit.site} takes"
        elif isinstance(visit.errand, Restock):
            if not problem.sites:
                deck.tip(taken=None)
            yield from deck.restock(visit.errand)
            if visit.errand.loads:
                yield from deck.overloads(visit.node)
        elif isinstance(visit.errand, BringBack):
            yield from deck.bring_back(visit.errand)
    if deck.fulls:
        yield "returns loaded"


class _Deck:
    def __init__(self, truck: Truck) -> None:
        self._truck = truck
        self._empties = Counter(truck.cargo.empties)
        self.fulls = list(truck.cargo.fulls)
        self.owed = [BringBack(full.home, full.size) for full in truck.cargo.owed if full.home]

    def do(self, task: Task) -> Iterator[str]:
        if task.skip is None:
            self.fulls.append(Full(LOOSE, task.services, task.kg, task.litres))
            return
        if task.skip.brings:
            yield from self._set_down(task.skip.size)
        if task.skip.takes:
            self.fulls.append(Full(task.skip.size, task.services, task.kg, home=task.skip.home))

    def tip(self, taken: frozenset[int] | None) -> bool:
        """Whether any waste came off. Loose waste comes off whole, or not at all."""
        loose = {service for full in self.fulls if full.size == LOOSE for service in full.services}
        staying = []
        for full in self.fulls:
            services = loose if full.size == LOOSE else full.services
            if taken is not None and not services <= taken:
                staying.append(full)
            elif full.home:
                self.owed.append(BringBack(full.home, full.size))
            elif full.size != LOOSE:
                self._empties[full.size] += 1
        is_lighter = len(staying) < len(self.fulls)
        self.fulls = staying
        return is_lighter

    def restock(self, restock: Restock) -> Iterator[str]:
        for size in restock.leaves:
            yield from self._set_down(size)
        self._empties.update(restock.loads)

    def bring_back(self, step: BringBack) -> Iterator[str]:
        if step in self.owed:
            self.owed.remove(step)
        else:
            yield "brings back a skip that it has not tipped"

    def overloads(self, node: int) -> Iterator[str]:
        truck = self._truck
        assert truck.slots
        loose = [full for full in self.fulls if full.size == LOOSE]
        fulls = len(self.fulls) - len(loose) + bool(loose)
        empties = self._empties.total() + len(self.owed)
        if Fraction(fulls, truck.slots.full) + Fraction(empties, truck.slots.empty) > 1:
            yield f"leaves node {node} with {fulls} full and {empties} empty skips"
        kg = sum(full.kg for full in self.fulls)
        if kg > truck.max_kg or sum(full.litres for full in loose) > truck.max_litres:
            yield f"is overloaded at node {node}"

    def _set_down(self, size: int) -> Iterator[str]:
        if self._empties[size]:
            self._empties[size] -= 1
        else:
            yield f"has no empty skip of {size} litres"
