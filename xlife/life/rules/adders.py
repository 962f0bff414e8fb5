"""A rule as logic on whole planes of cells, one bit a cell.

A plane is a Python integer or an array of words. A number for every cell is a few planes, one for
each binary digit, so one pass through a handful of adders counts all neighbourhoods at once. The
totals include the cell itself.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from xlife.life.rules.rule import CONWAY, Rule

Plane = Any
Shift = Callable[[Plane], Plane]

# From planes in which each cell holds its west neighbour, itself and its east neighbour.
Step = Callable[[Plane, Plane, Plane], Plane]


def stepper(rule: Rule, above: Shift, level: Shift, below: Shift, full: Plane) -> Step:
    """The shifts line up a plane's row above, own row and row below. `full` has every bit set."""
    shape, outcomes = rule.shape, _outcomes(rule)

    def conway(west: Plane, here: Plane, east: Plane) -> Plane:
        """This one counts without the cell itself. Working in place spares arrays a copy."""
        side_ones, side_twos = west ^ east, west & east
        row_ones, row_twos = side_ones ^ here, side_ones & here
        row_twos |= side_twos
        ones, carry = _add(above(row_ones), below(row_ones), level(side_ones))
        up, down, beside = above(row_twos), below(row_twos), level(side_twos)
        # Two or three neighbours means exactly one of these four twos.
        odd, one_sided = up ^ down, up | down
        odd ^= beside
        odd ^= carry
        carry |= beside
        one_sided ^= carry
        ones |= level(here)
        odd &= one_sided
        odd &= ones
        return odd

    def any_rule(west: Plane, here: Plane, east: Plane) -> Plane:
        pair_ones, pair_twos = west ^ here, west & here
        row_ones, row_twos = pair_ones ^ east, pair_twos | pair_ones & east
        if not shape:
            a, b, c, d = above(row_ones), below(row_ones), above(row_twos), below(row_twos)
        elif shape == "H":
            a, b, c, d = above(pair_ones), below(here ^ east), above(pair_twos), below(here & east)
        else:
            a, b, c, d = above(here), below(here), 0, 0
        alive, e, f = level(here), level(row_ones), level(row_twos)

        ones, carry = _add(a, b, e)
        twos, fours = _add(f, c, d)
        twos, carry = twos ^ carry, twos & carry
        low = [(plane ^ full, plane) for plane in (ones, twos, fours ^ carry)]
        eights, states = fours & carry, (alive ^ full, alive, full)
        following = alive & 0
        for total, state in outcomes:
            match = low[0][total & 1] & states[state]
            if total >= 8:
                following |= match & eights
            else:
                match &= low[1][total >> 1 & 1] & low[2][total >> 2]
                following |= match if total > 1 else match & (eights ^ full)
        return following

    return conway if rule == CONWAY else any_rule


def _add(one: Plane, two: Plane, three: Plane) -> tuple[Plane, Plane]:
    total = one ^ two
    carry = total & three
    carry |= one & two
    total ^= three
    return total, carry


@cache
def _outcomes(rule: Rule) -> list[tuple[int, int]]:
    """The totals that give a live cell: from a dead one (0), a live one (1) or either (2)."""
    kept = {count + 1 for count in rule.survives}
    return [(n, (n in kept) + (n in kept and n in rule.born)) for n in sorted(kept | rule.born)]
