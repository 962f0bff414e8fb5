"""Each pattern does what is published of it, as judged by Golly."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlife
from tests.life.rules.test_fate import FATES
from tests.support.judges import at_origin, golly_cells, plain_step, rle_cells
from tests.support.tools import require
from xlife.frame.texts import LANGUAGES
from xlife.life.rules.library import ALSO_KNOWN_AS, LIBRARY, library_name, needs_of
from xlife.life.rules.rule import NAMED_RULES, parse_rule
from xlife.life.starts import key_of
from xlife.life.wording import pattern_name

PERIODIC = [name for name, entry in LIBRARY.items() if entry.lifespan is None]
MARGIN = 12


@pytest.fixture
def as_file(tmp_path):
    def write(name):
        (tmp_path / "a.rle").write_text(f"x = 0, y = 0, rule = B3/S23\n{LIBRARY[name].rle}\n")
        return tmp_path / "a.rle"

    return write


def phases(name, rule="B3/S23"):
    """A pattern through one period, by the plain Life, with room to move."""
    cells = [{(r + MARGIN, c + MARGIN) for r, c in rle_cells(LIBRARY[name].rle)}]
    shape = [max(place) + MARGIN for place in zip(*cells[0], strict=True)]
    for _ in range(LIBRARY[name].period):
        cells.append(plain_step(cells[-1], shape, rule, torus=False))
    return cells


def test_periods_and_speeds(as_file):
    for name in (name for name in PERIODIC if LIBRARY[name].group not in ("gun", "puffer")):
        entry, (first, *later) = LIBRARY[name], phases(name)
        assert [at_origin(cells) for cells in later].index(at_origin(first)) + 1 == entry.period, (
            name
        )
        assert golly_cells(as_file(name), entry.period) == at_origin(first), name
        moved = sorted(abs(a - b) for a, b in zip(min(first), min(later[-1]), strict=True))
        cells, _, turns = entry.speed.partition(" ")[0].partition("c/")
        way = int(cells or 1) * entry.period // int(turns) if turns else 0
        assert moved == [way if "diagonal" in entry.speed else 0, way], name


def populations(path, steps):
    require("bgolly")
    command = ["bgolly", "-m", str(steps), "-i", "1", path]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    counts = [line.replace(",", "").split(": ") for line in lines if line[:1].isdigit()]
    return [int(population) for _, population in counts]


@pytest.mark.parametrize("name", [n for n in LIBRARY if LIBRARY[n].group == "methuselah"])
def test_lifespans(as_file, name):
    lifespan = LIBRARY[name].lifespan
    counts = populations(as_file(name), lifespan + 20)
    settled = 1 + max(g for g in range(lifespan + 18) if counts[g] != counts[g + 2])
    # The population may repeat a generation before the cells do.
    before, after = (golly_cells(as_file(name), settled + steps) for steps in (0, 2))
    assert lifespan == settled or (lifespan == settled + 1 and before != after)
    assert (counts[-1] == 0) == LIBRARY[name].dies


def test_small_starts_have_their_published_fates():
    published = {library_name(row["name"]): row for row in FATES}
    for name in (n for n in LIBRARY if LIBRARY[n].group in ("small", "row")):
        fate = int(published[name]["generation"]), published[name]["fate"] == "dies"
        assert (LIBRARY[name].lifespan, LIBRARY[name].dies) == fate, name


@pytest.mark.parametrize("name", [n for n in LIBRARY if LIBRARY[n].group == "gun"])
@pytest.mark.thorough
def test_a_gun_fires_at_its_period_and_outlives_its_gliders_once_loaded(as_file, make, name):
    period, path = LIBRARY[name].period, make()
    counts = populations(as_file(name), 4 * period)
    assert {counts[g + period] - counts[g] for g in range(period, 3 * period)} in ({5}, {10})
    gun = set(xlife.load(path, name).cells)
    assert gun <= set(xlife.step(path, 100 * period).cells)


@pytest.mark.parametrize("name", [n for n in LIBRARY if LIBRARY[n].group == "puffer"])
@pytest.mark.thorough
def test_a_puffer_grows_with_its_period_and_at_its_speed(as_file, name):
    entry, settled = LIBRARY[name], 6000
    counts = populations(as_file(name), settled + 4 * entry.period)[settled:]

    def is_steady(period):
        return len({later - now for now, later in zip(counts, counts[period:], strict=False)}) == 1

    # A mirror image halves the population's period, and pulsars in the ash treble it.
    assert next(filter(is_steady, range(1, len(counts)))) / entry.period in (1, 1 / 2, 3 / 2)
    assert (counts[entry.period] - counts[0] == 5) == entry.rake
    fate = xlife.identify(name)
    assert (fate.growth.speed, fate.growth.kind == "rake") == (entry.speed, entry.rake)


@given(st.sampled_from([n for n in PERIODIC if LIBRARY[n].period <= 4]), st.integers(1, 17))
def test_a_rule_suits_a_pattern_if_it_changes_nothing(name, flipped):
    counts = {3, 9 + 2, 9 + 3} ^ {flipped}
    born, survives = ("".join(str(n) for n in range(9) if n + at in counts) for at in (0, 9))
    rule = f"B{born}/S{survives}"
    assert needs_of(name).suit(parse_rule(rule)) == (phases(name, rule) == phases(name))


def test_no_two_patterns_share_a_name_in_any_language():
    owners = {key_of(other): name for other, name in ALSO_KNOWN_AS.items()}
    for name in LIBRARY:
        for spelling in (name, *(pattern_name(name, language) for language in LANGUAGES)):
            assert owners.setdefault(key_of(spelling), name) == name, spelling
    assert 100 <= len(LIBRARY) <= 140


def test_rules_by_name():
    assert [str(parse_rule(name)) for name in ("highlife", "Day and Night", " SEEDS", "2X2")] == [
        "B36/S23",
        "B3678/S34678",
        "B2/S",
        "B36/S125",
    ]
    assert [str(parse_rule(name)) for name in NAMED_RULES] == list(NAMED_RULES.values())
    assert xlife.show("glider", rule="Maze").rule == "B3/S12345"
