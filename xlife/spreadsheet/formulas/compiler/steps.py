"""What formulas are compiled to: a tree of steps, whose leaves are constants and reads of cells."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlife.spreadsheet.formulas.compiler.values import Function, Values, doubt

Slots = NDArray[np.intp]  # cells, by their places in a program's memory
Step: TypeAlias = "Values | Read | Apply | Chance"


class Read(NamedTuple):
    """Cells' values. With a `test`, each of the cells is tested once, and laid out afterwards."""

    slots: Slots
    test: Function | None = None
    layout: Slots | None = None


class Apply(NamedTuple):
    function: Function
    arguments: list[Step]
    ranges: tuple[int, ...] = ()  # the arguments that it takes whole, and not cell by cell


class Chance(NamedTuple):
    """RAND, for so many formulas."""

    size: int


def result_of(step: Step, memory: Values, chance: "np.random.Generator | None") -> Values:
    if isinstance(step, Apply):
        given = [result_of(one, memory, chance) for one in step.arguments]
        return np.asarray(step.function(*given))
    if isinstance(step, Read):
        values = memory.take(step.slots)
        return (
            values
            if step.test is None or step.layout is None
            else step.test(values).take(step.layout)
        )
    if isinstance(step, Chance):
        return chance.random(step.size) if chance else np.array(doubt("RAND"))
    return step


def highest_read(step: Step, marks: Values) -> Values:
    """For each result, the highest of the marks of the cells that it may read."""
    if isinstance(step, Read):
        return marks.take(step.slots if step.layout is None else step.slots[step.layout])
    highest = np.array(-np.inf)
    for number, argument in enumerate(step.arguments if isinstance(step, Apply) else ()):
        own = highest_read(argument, marks)
        is_whole = own.ndim == 3 and isinstance(step, Apply) and number in step.ranges
        highest = np.maximum(highest, own.max((0, 1)) if is_whole else own)
    return highest
