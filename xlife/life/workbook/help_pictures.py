"""The pictures of Life's Help, by topic."""

from xlife.frame.help_sheet import Pictures
from xlife.life.options import BORN, DYING, Palette

_SELECTED = "B9C7D4"
_ROWS = {
    "birth": ["o.o   ooo   .o.", ".b.   .b.   obo", "..o   ...   ..."],
    "death": ["o..   ooo   o..", ".x.   .x.   .o.", "...   ..o   ..o"],
    "playing": [".o.. .... ....", "..o.→o.o.→..o.", "ooo. .oo. o.o.", ".... .o.. .oo."],
    "drawing": ["..... ..... o....", "..o.. .ooo. .o...", "..... .ooo. ..o..", "..... ..... ...o."],
    "stamping": [".o.   ..........", "..o → ..o....o..", "ooo   ...o....o.", "      .ooo..ooo."],
    "selecting": [
        ".sos.... ......o.",
        ".sso....→.......o",
        ".ooo.... .....ooo",
        "........ ........",
    ],
    "patterns": [
        "...... .o... .....",
        ".oo... .o... .oo..",
        "o..o.. .o... oo...",
        ".oo... ..... .o...",
    ],
    "edges": ["...o. ....o", "....o→o....", "..ooo o..oo"],
    "rules": ["sss  ss.  .s.", "sos  sos  sos", "sss  .ss  .s."],
}


def pictures_in(palette: Palette) -> Pictures:
    colours = {".": palette.lines, "o": palette.alive, "b": BORN, "x": DYING, "s": _SELECTED}
    return Pictures(_ROWS, colours)
