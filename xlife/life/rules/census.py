"""Counting the objects in a colony that repeats.

An object is a set of cells, through all phases, that would behave the same with nothing around it.
So a traffic light is four blinkers, but a pulsar, whose quarters need each other, is one.
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from xlife.life.rules import plane
from xlife.life.rules.library import OBJECTS, from_library
from xlife.life.rules.plane import Colony, Orbit, find_orbit, outline, to_colony
from xlife.life.rules.rule import CONWAY, Rule

_MAX_NAMED_PERIOD = 15
# Of cells times phases. A larger orbit counts as one object.
_MAX_CELLS = 500_000


class Species(NamedTuple):
    """What a census counts: an object of the library, or else all others of a sort and size."""

    name: str
    cells: int = 0  # 0 for an object of the library
    period: int = 1

    def __str__(self) -> str:
        period = f", period {self.period}" if self.period > 1 else ""
        size = f" ({self.cells} cells{period})" if self.cells else ""
        return self.name.replace("-", " ") + size


def census(orbits: list[Orbit], rule: Rule) -> dict[Species, int]:
    """Count the objects in these orbits, the commonest first."""
    counts = Counter[Species]()
    for orbit in orbits:
        parts = _objects(orbit, rule)
        examples = {outline(part): part for part in parts}
        for shape, count in Counter(map(outline, parts)).items():
            known = _library_species().get(shape) if rule == CONWAY else None
            counts[known or _unnamed_species(examples[shape], rule, orbit.period)] += count
    return dict(sorted(counts.items(), key=lambda entry: (-entry[1], str(entry[0]))))


def _objects(orbit: Orbit, rule: Rule) -> list[Colony]:
    """Take the first phase apart. A node is a live cell of some phase; a site is any cell."""
    starts = np.cumsum([0, *(phase.size for phase in orbit.phases)])
    if starts[-1] > _MAX_CELLS:
        return orbit.phases[:1]
    # Each site beside a node, with that node. A live site also gets the node that it will be.
    all_sites, all_nodes, all_bound, site_count = [], [], [], 0
    for index, phase in enumerate(orbit.phases):
        following = orbit.at(index + 1)
        keys = np.append((plane.reach(rule)[:, None] + phase).ravel(), following)
        distinct, numbers = np.unique(keys, return_inverse=True)
        all_sites.append(site_count + numbers)
        all_nodes.append(np.tile(starts[index] + np.arange(phase.size), plane.reach(rule).size))
        all_nodes.append(starts[(index + 1) % orbit.period] + np.arange(following.size))
        all_bound.append(np.isin(distinct, np.append(phase, following)))
        site_count += distinct.size
    sites, nodes, bound = map(np.concatenate, (all_sites, all_nodes, all_bound))
    anchors = np.zeros(site_count, np.intp)
    anchors[sites] = nodes

    # A site that stays dead binds its neighbours only if some of them alone would give it birth.
    while True:
        linked = bound[sites]
        labels = plane.connect(starts[-1], nodes[linked], anchors[sites[linked]])
        shares, counts = np.unique(
            sites[~linked] * starts[-1] + labels[nodes[~linked]], return_counts=True
        )
        restless = shares[np.isin(counts, list(rule.born))] // starts[-1]
        if not restless.size:
            return plane.split(orbit.phases[0], labels[: starts[1]])
        bound[restless] = True


def _unnamed_species(part: Colony, rule: Rule, longest: int) -> Species:
    orbit = find_orbit(part, rule, longest)
    assert orbit, "each object of an orbit repeats by itself"
    sort = "spaceship" if orbit.shift else "oscillator" if orbit.period > 1 else "still life"
    return Species(sort, min(phase.size for phase in orbit.phases), orbit.period)


@cache
def _library_species() -> dict[bytes, Species]:
    """The library's objects by their outline, in every phase and turned every way."""
    species = {}
    for name in OBJECTS:
        orbit = find_orbit(to_colony(from_library(name).cells), CONWAY, _MAX_NAMED_PERIOD)
        assert orbit, name
        for phase, (down, right, order) in product(orbit.phases, product((1, -1), repeat=3)):
            turned = plane.to_cells(phase)[:, ::order] * np.array([down, right])
            species[outline(to_colony(turned))] = Species(name)
    return species
