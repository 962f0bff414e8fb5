"""The VBA wrappers of the worksheet functions, written from their Python signatures.

xlwings would write these on Import Functions. Ours reach the add-in late-bound, because a
reference to a missing add-in would stop every macro in the workbook.
"""

import inspect
from collections.abc import Callable, Iterable

_HEADER = """\
' Worksheet functions, generated from xlife.play.functions. They need Excel for Windows.
Option Explicit
"""

_WRAPPER = """
' {summary}
Public Function {vba_name}({parameters}) As Variant
    {vba_name} = CallPython("{name}", Array({arguments}))
End Function
"""


def wrapper_module(functions: Iterable[Callable[..., object]]) -> str:
    return _HEADER + "".join(map(_wrapper, functions))


def _wrapper(function: Callable[..., object]) -> str:
    parameters, arguments = [], []
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "language":
            arguments.append('ValueOf("XlifeLanguage")')
            continue
        # The suffix keeps a parameter from clashing with a word of VBA or Excel, such as Cells.
        variable = f"{name}Arg"
        optional = parameter.default is not inspect.Parameter.empty
        parameters.append(f"{'Optional ' if optional else ''}{variable} As Variant")
        arguments.append(variable)
    return _WRAPPER.format(
        summary=(inspect.getdoc(function) or "").partition("\n")[0],
        name=function.__name__,
        vba_name=function.__name__.upper(),
        parameters=", ".join(parameters),
        arguments=", ".join(arguments),
    )
