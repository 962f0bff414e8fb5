"""What becomes of a pattern on the endless plane."""

import hashlib
import math
from collections import deque
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np

from xlife.grids.files.drawing import MAX_CELLS
from xlife.life.rules.board import Board
from xlife.life.rules.census import Species, census
from xlife.life.rules.cycles import Cycle, find_cycle
from xlife.life.rules.escapes import parting_orbits
from xlife.life.rules.growth import steady_growth
from xlife.life.rules.guns import growth_periods, gun_period
from xlife.life.rules.pattern import Pattern
from xlife.life.rules.plane import Colony, Orbit, find_orbit, next_colony, outline, to_colony
from xlife.life.rules.rule import Rule, check_finite
from xlife.life.rules.tiles import Tiles

# A pattern that grows reaches its limit sooner: it gets so many live cells for each generation.
_CELLS_A_GENERATION = 1500
# Steady growth that is no gun's, such as a puffer's, is given up so many times sooner again.
_STEADY_GROWTH_COST = 10
_FIRST_LOOK, _LONG_ENOUGH = 16, 1000
_LEAP = 256  # generations
# Leaping is given up on a pattern that keeps growing, or is too large to gain by it.
_MAX_RISING_LEAPS = 8
_MAX_LEAPING_CELLS = 3000
_MAX_ARENA_CELLS = 1_000_000

Outcome = Literal["dies", "still", "oscillates", "spaceship", "emits gliders", "gun", "unknown"]


class Speed(NamedTuple):
    notation: str  # such as c/4
    direction: Literal["orthogonal", "diagonal", "oblique"]

    def __str__(self) -> str:
        return f"{self.notation} {self.direction}"


Wording = Callable[[Species | Speed], str]


class Growth(NamedTuple):
    """It has gained so many `cells` in each `period`. That is measured, and not `proven`.

    A puffer leaves ash behind it, and a rake only ships. Either has a `speed`.
    """

    kind: Literal["puffer", "rake", "steady"]
    period: int
    cells: int
    speed: str | None
    proven: bool = False


@dataclass(frozen=True)
class Fate:
    """What becomes of a pattern on the endless plane.

    Generations count from the board as given. `population` is that of generation `since`.
    A spaceship has a `displacement` (rows down, columns right) in each period, and a `speed`.
    Where ships fly off, `period` is that of what stays. `in_arena` is the cycle that the pattern
    reaches in its own arena instead, where the edges change its fate.
    A gun has only a `period`. `census` counts the objects by name, `objects` by apgcode, and
    `groups` counts the classic groups among them. `apgcode` is that of a lone object.
    One that is `unknown` may have a steady `growth`.
    """

    fate: Outcome
    since: int | None = None
    period: int | None = None
    population: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    census: dict[str, int] = field(default_factory=dict)
    edges_matter: bool = False
    in_arena: Cycle | None = None
    apgcode: str | None = None
    objects: dict[str, int] = field(default_factory=dict)
    groups: dict[str, int] = field(default_factory=dict)
    growth: Growth | None = None


def identify(
    pattern: Pattern,
    limit: int,
    out_of_time: Callable[[], bool] = lambda: False,
    wording: Wording = str,
) -> Fate:
    """Follow a pattern for at most `limit` generations. `wording` names its objects and speed."""
    check_finite(pattern.laws.rule)
    fate = _fate_of(on_plane(pattern), limit, out_of_time, wording)
    if fate.fate == "gun":
        return replace(fate, edges_matter=_has_arena(pattern))
    if not _has_arena(pattern) or fate.since is None or fate.period is None:
        return fate
    # Brent's method sees a cycle within three times its start and its period.
    cycle = find_cycle(pattern.board, pattern.laws, at_least=3 * (fate.since + fate.period))
    stays = fate.fate not in ("spaceship", "emits gliders")
    same = stays and cycle == (fate.since, fate.period, fate.population)
    return fate if same else replace(fate, edges_matter=True, in_arena=cycle)


def on_plane(pattern: Pattern) -> Pattern:
    """A pattern taken out of its arena, with whatever a torus's seams have cut made whole."""
    if not (pattern.torus and _has_arena(pattern)):
        return pattern
    return Pattern.of_cells(np.argwhere(_uncut(pattern.board)), pattern.rule)


def _has_arena(pattern: Pattern) -> bool:
    return pattern.arena is not None and math.prod(pattern.arena) <= _MAX_ARENA_CELLS


def _uncut(board: Board) -> Board:
    """A torus, turned where need be so that its seams run through empty bands."""
    for axis in (0, 1):
        filled = np.flatnonzero(board.any(axis=1 - axis))
        gaps = np.diff(filled, append=filled[:1] + board.shape[axis])
        if filled.size and gaps[-1] <= 2 < gaps.max():
            board = np.roll(board, -1 - filled[gaps.argmax()], axis)
    return board


def _fate_of(
    pattern: Pattern, limit: int, out_of_time: Callable[[], bool], wording: Wording
) -> Fate:
    """Follow a pattern from its start or, if it is long in settling, from shortly before that."""

    def followed(start: Pattern, generations: int) -> Fate:
        colony = to_colony(start.cells)
        return _step_by_step(colony, pattern.laws.rule, generations, out_of_time, wording)

    fate = followed(pattern, min(limit, _LEAP))
    if fate.fate != "unknown" or limit <= _LEAP:
        return fate
    if len(pattern.cells) <= _MAX_LEAPING_CELLS and (
        leapt := _before_settling(pattern, limit, out_of_time)
    ):
        fate = followed(leapt, limit - leapt.generation)
        # At 0 it may have settled earlier still.
        if fate.since:
            return replace(fate, since=leapt.generation + fate.since)
    return followed(pattern, limit)


def _before_settling(
    pattern: Pattern, limit: int, out_of_time: Callable[[], bool]
) -> Pattern | None:
    """Leap until the population repeats. Gives the pattern a leap before its first time there."""
    tiles = Tiles(pattern)
    leaps, populations = deque([copy(tiles)], maxlen=5), [tiles.population]
    while len(populations) * _LEAP < limit and _is_worth_leaping(populations) and not out_of_time():
        tiles.advance(_LEAP)
        leaps.append(copy(tiles))
        populations.append(tiles.population)
        # Ash has a period of 2 as a rule, or of 3 with a pulsar in it.
        for apart in (1, 3):
            first = len(populations) - 1 - apart
            if first > 1 and populations[first] == populations[-1]:
                return replace(leaps[-2 - apart].pattern(), generation=(first - 1) * _LEAP)
    return None


def _is_worth_leaping(populations: list[int]) -> bool:
    recent = populations[-_MAX_RISING_LEAPS:]
    keeps_growing = len(recent) == _MAX_RISING_LEAPS and recent == sorted(recent)
    return populations[-1] <= _MAX_LEAPING_CELLS and not keeps_growing


def _step_by_step(
    colony: Colony, rule: Rule, limit: int, out_of_time: Callable[[], bool], wording: Wording
) -> Fate:
    """Find a colony's fate by making every generation."""
    seen: dict[bytes, int] = {}
    digests: list[bytes] = []
    populations: list[int] = []
    work, next_look = limit * _CELLS_A_GENERATION, _FIRST_LOOK
    cost, next_proof = 1, 0
    for generation in range(limit + 1):
        digest = _digest(colony)
        since = seen.setdefault(digest, generation)
        if since < generation and (orbit := find_orbit(colony, rule, generation - since)):
            return _repeating(orbit, since, rule, wording)
        digests.append(digest)
        populations.append(colony.size)
        work -= cost * colony.size
        last = generation == limit or work < 0 or colony.size > MAX_CELLS or out_of_time()
        if generation == next_look or last:
            window = max(_FIRST_LOOK, generation // 8)
            next_look = generation + window
            if _repeats(populations[-window:]) and (orbits := parting_orbits(colony, rule, window)):
                return _parting(orbits, digests, rule, wording)
            periods = growth_periods(populations[generation // 2 :])
            if periods and (generation >= next_proof or last):
                # A front that keeps moving outwards has nothing ahead of it, and is no gun's.
                growth = generation > _LONG_ENOUGH and _growth(colony, rule, populations, wording)
                if growth and growth.speed:
                    return Fate("unknown", growth=growth)
                if period := gun_period(colony, rule, periods):
                    return Fate("gun", period=period)
                next_proof = 2 * generation
            cost = _STEADY_GROWTH_COST if periods else 1
        if last:
            break
        colony = next_colony(colony, rule)
    # A first short look is followed by a longer one.
    is_worth_it = limit > _LEAP and not out_of_time()
    return Fate(
        "unknown", growth=_growth(colony, rule, populations, wording) if is_worth_it else None
    )


def _growth(colony: Colony, rule: Rule, populations: list[int], wording: Wording) -> Growth | None:
    if not (steady := steady_growth(colony, rule, populations)):
        return None
    if not steady.displacement:
        return Growth("steady", steady.period, steady.cells, None)
    speed = wording(_speed(steady.displacement, steady.span, rule))
    return Growth("puffer" if steady.leaves_ash else "rake", steady.period, steady.cells, speed)


def _digest(colony: Colony) -> bytes:
    return hashlib.sha256(outline(colony)).digest()


def _repeats(numbers: list[int]) -> bool:
    return any(numbers[shift:] == numbers[:-shift] for shift in range(1, len(numbers) // 2 + 1))


def _repeating(orbit: Orbit, since: int, rule: Rule, wording: Wording) -> Fate:
    population = orbit.phases[0].size
    outcome: Outcome = "oscillates" if orbit.period > 1 else "still" if population else "dies"
    fate = _with_census(Fate(outcome, since, orbit.period, population), [orbit], rule, wording)
    if not orbit.shift:
        return fate
    speed = wording(_speed(orbit.displacement, orbit.period, rule))
    return replace(fate, fate="spaceship", displacement=orbit.displacement, speed=speed)


def _parting(orbits: list[Orbit], digests: list[bytes], rule: Rule, wording: Wording) -> Fate:
    """The fate of ash and ships, which settled where their orbits, run backwards, stop fitting."""
    now = since = len(digests) - 1

    def together(generation: int) -> Colony:
        return np.sort(np.concatenate([orbit.at(generation - now) for orbit in orbits]))

    while since and _digest(together(since - 1)) == digests[since - 1]:
        since -= 1
    period = next((orbit.period for orbit in orbits if not orbit.shift), 1)
    fate = Fate("emits gliders", since, period, together(since).size)
    return _with_census(fate, orbits, rule, wording)


def _with_census(fate: Fate, orbits: list[Orbit], rule: Rule, wording: Wording) -> Fate:
    species, apgcodes, groups = census(orbits, rule)
    return replace(
        fate,
        census={wording(one): count for one, count in species.items()},
        apgcode=next(iter(apgcodes)) if sum(apgcodes.values()) == 1 else None,
        objects=apgcodes,
        groups={wording(one): count for one, count in groups.items()},
    )


def _speed(displacement: tuple[int, int], period: int, rule: Rule) -> Speed:
    down, right = displacement
    # Hexagons have a third axis.
    along = (down, right, down - right) if rule.neighbourhood == "H" else (down, right)
    distances = sorted(map(abs, along))
    if distances[0] and distances[0] != distances[1]:
        return Speed(f"({distances[-1]},{distances[-2]})c/{period}", "oblique")
    speed = Fraction(distances[-1], period)
    over = f"/{speed.denominator}" if speed.denominator > 1 else ""
    times = speed.numerator if speed.numerator > 1 else ""
    return Speed(f"{times}c{over}", "diagonal" if distances[0] else "orthogonal")
