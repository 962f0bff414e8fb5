"""Where the given boards and the answers lie on the tasks' sheets, and how an answer is read."""

from xlife.lesson.variants import FATE_SHAPE, FORMULA_SHAPE, HAND_SHAPE, TORUS_SHAPE
from xlife.spreadsheet.area import Area

PLACES = {
    "ByHand": Area("", 5, 2, *HAND_SHAPE),
    "Changes": Area("", 5, 11, *HAND_SHAPE),
    "Drawn": Area("", 5, 21, *HAND_SHAPE),
    "RuleField": Area("", 6, 3, *FORMULA_SHAPE),
    "RuleAnswers": Area("", 6, 17, *FORMULA_SHAPE),
    "TorusField": Area("", 6, 3, *TORUS_SHAPE),
    "View": Area("", 5, 2, *FATE_SHAPE),
}

BIRTH_MARKS, DEATH_MARKS = "+", "-−–—"
