"""What floats over cells: check boxes and spinners as the VML that Excel writes, and shapes."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from lxml import etree

from xlife.spreadsheet.cells.area import Area
from xlife.spreadsheet.xlsx.package import Element
from xlife.spreadsheet.xlsx.sheet_parts import DRAWING

VML_TYPE = "application/vnd.openxmlformats-officedocument.vmlDrawing"
POINTS_PER_PIXEL = 0.75


class Box(NamedTuple):
    """A place on a sheet, in pixels at 96 dpi."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Ruler:
    """The pixel sizes of a sheet's first columns and rows."""

    widths: Sequence[int]
    heights: Sequence[int]

    def box(self, area: Area) -> Box:
        x, y = sum(self.widths[: area.left - 1]), sum(self.heights[: area.top - 1])
        return Box(x, y, sum(self.widths[: area.right]) - x, sum(self.heights[: area.bottom]) - y)

    def control_box(self, area: Area) -> Box:
        """The box of a button over these cells, with a gap all round."""
        x, y, width, height = self.box(area)
        return Box(x + 2, y + 1, width - 4, height - 3)

    def anchor(self, box: Box) -> tuple[int, ...]:
        """Column, offset, row, offset of the top left corner, then of the bottom right one."""
        first = _locate(box.x, self.widths) + _locate(box.y, self.heights)
        last = _locate(box.x + box.width, self.widths) + _locate(box.y + box.height, self.heights)
        return first + last


@dataclass(frozen=True)
class Control:
    name: str
    box: Box
    link: Area
    object_type: str
    attributes: str
    body: str
    settings: str


# Links name their sheet: LibreOffice takes a bare address for one on the first sheet.
def check_box(
    name: str, box: Box, caption: str, link: Area, *, checked: bool, macro: str = ""
) -> Control:
    """Make a check box. It is opaque, and so hides the cells that stand in for it."""
    return Control(
        f"{name}Box",
        box,
        link,
        "Checkbox",
        'filled="t" fillcolor="#ffffff" stroked="f"',
        '<v:path shadowok="t" strokeok="t" fillok="t"/>'
        '<o:lock v:ext="edit" rotation="t"/>' + _caption(caption),
        "<x:AutoFill>False</x:AutoFill><x:AutoLine>False</x:AutoLine>"
        + _running(macro)
        + "<x:TextVAlign>Center</x:TextVAlign>"
        + f"<x:Checked>{checked:d}</x:Checked>"
        + f"<x:FmlaLink>{escape(link.qualified)}</x:FmlaLink><x:NoThreeD/>",
    )


def spinner(
    name: str, box: Box, link: Area, *, value: int, highest: int, macro: str = ""
) -> Control:
    """Make a spinner. Its box must be taller than wide, or the arrows point sideways."""
    return Control(
        f"{name}Spinner",
        box,
        link,
        "Spin",
        'fillcolor="window [65]"',
        '<o:lock v:ext="edit" rotation="t" text="t"/>',
        _running(macro)
        + f"<x:FmlaLink>{escape(link.qualified)}</x:FmlaLink><x:Val>{value}</x:Val><x:Min>0</x:Min>"
        f"<x:Max>{highest}</x:Max><x:Inc>1</x:Inc><x:Page>10</x:Page><x:Dx>15</x:Dx>",
    )


def vml_part(number: int) -> str:
    return f"xl/drawings/vmlDrawing{number}.vml"


def to_vml(controls: Sequence[Control], ruler: Ruler, number: int) -> bytes:
    """Draw a sheet's controls. The drawing's number gives it a block of 1024 ids for shapes."""
    shapes = (vml_shape(control, order, ruler, number) for order, control in enumerate(controls, 1))
    return (
        '<xml xmlns:v="urn:schemas-microsoft-com:vml"'
        ' xmlns:o="urn:schemas-microsoft-com:office:office"'
        ' xmlns:x="urn:schemas-microsoft-com:office:excel">'
        f"{vml_heading(number)}{''.join(shapes)}</xml>"
    ).encode()


def vml_heading(number: int) -> str:
    return (
        f'<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{number}"/></o:shapelayout>'
        '<v:shapetype id="_x0000_t201" coordsize="21600,21600" o:spt="201"'
        ' path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/>'
        '<v:path shadowok="f" o:extrusionok="f" strokeok="f" fillok="f" o:connecttype="rect"/>'
        '<o:lock v:ext="edit" shapetype="t"/></v:shapetype>'
    )


def vml_shape(control: Control, order: int, ruler: Ruler, number: int) -> str:
    x, y, width, height = (f"{pixels * POINTS_PER_PIXEL:g}pt" for pixels in control.box)
    anchor = ", ".join(map(str, ruler.anchor(control.box)))
    return (
        f'\n<v:shape id="{control.name}" o:spid="_x0000_s{1024 * number + order}"'
        ' type="#_x0000_t201"'
        f' style="position:absolute;margin-left:{x};margin-top:{y};width:{width};height:{height};'
        f'z-index:{order};mso-wrap-style:tight" {control.attributes}'
        f' strokecolor="windowText [64]" o:insetmode="auto">{control.body}'
        f'<x:ClientData ObjectType="{control.object_type}"><x:Anchor>{anchor}</x:Anchor>'
        f"<x:PrintObject>False</x:PrintObject>{control.settings}</x:ClientData></v:shape>"
    )


def _running(macro: str) -> str:
    return f"<x:FmlaMacro>[0]!{macro}</x:FmlaMacro>" if macro else ""


def _caption(text: str) -> str:
    return (
        '<v:textbox style="mso-direction-alt:auto" o:singleclick="f">'
        '<div style="text-align:left"><font face="Arial" size="200" color="#000000">'
        f"{escape(text)}</font></div></v:textbox>"
    )


def _locate(position: int, sizes: Sequence[int]) -> tuple[int, int]:
    for index, size in enumerate(sizes):
        if position < size:
            return index, position
        position -= size
    return len(sizes), position


_EMU_PER_PIXEL, _CORNER_PIXELS = 9525, 4


class Shape(NamedTuple):
    """A caption in a box: on the left if it has no `fill`, and else in the middle."""

    name: str
    box: Box
    caption: str
    ink: str
    size: int
    bold: bool = False
    fill: str = ""
    macro: str = ""


def to_anchor(shape: Shape, corners: Sequence[int], language: str | None = None) -> Element:
    """The element that puts a shape into a sheet's drawing, at `Ruler.anchor`'s corners."""
    x, y, width, height = (pixels * _EMU_PER_PIXEL for pixels in shape.box)
    rounding = 100_000 * _CORNER_PIXELS // shape.box.height
    tongue = f'lang="{language}" ' if language else ""
    # With no font named, LibreOffice would take a serif.
    look = (
        f'{tongue}sz="{100 * shape.size}" b="{int(shape.bold)}">{_fill(shape.ink)}'
        '<a:latin typeface="Arial"/><a:cs typeface="Arial"/>'
    )
    return etree.fromstring(
        f'<xdr:twoCellAnchor xmlns:xdr="{DRAWING}"'
        ' xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">'
        f"<xdr:from>{_marker(*corners[:4])}</xdr:from><xdr:to>{_marker(*corners[4:])}</xdr:to>"
        f'<xdr:sp macro="{shape.macro and "[0]!"}{shape.macro}" textlink="">'
        f'<xdr:nvSpPr><xdr:cNvPr id="1" name="{shape.name}"/><xdr:cNvSpPr/></xdr:nvSpPr>'
        f'<xdr:spPr><a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
        f'<a:prstGeom prst="roundRect"><a:avLst><a:gd name="adj" fmla="val {rounding}"/></a:avLst>'
        f"</a:prstGeom>{_fill(shape.fill)}<a:ln><a:noFill/></a:ln></xdr:spPr>"
        '<xdr:txBody><a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>'
        f'<a:lstStyle/><a:p><a:pPr algn="{"ctr" if shape.fill else "l"}"/>'
        f"<a:r><a:rPr {look}</a:rPr><a:t>{escape(shape.caption)}</a:t></a:r></a:p></xdr:txBody>"
        '</xdr:sp><xdr:clientData fPrintsWithSheet="0"/></xdr:twoCellAnchor>'
    )


def _marker(column: int, across: int, row: int, down: int) -> str:
    return (
        f"<xdr:col>{column}</xdr:col><xdr:colOff>{across * _EMU_PER_PIXEL}</xdr:colOff>"
        f"<xdr:row>{row}</xdr:row><xdr:rowOff>{down * _EMU_PER_PIXEL}</xdr:rowOff>"
    )


def _fill(color: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{color}"/></a:solidFill>' if color else "<a:noFill/>"
