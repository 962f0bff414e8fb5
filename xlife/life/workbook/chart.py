"""The chart of population over time."""

from openpyxl.chart import AreaChart, Reference, Series
from openpyxl.chart.axis import ChartLines, DateAxis
from openpyxl.chart.data_source import NumFmt
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing import text
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from xlife.spreadsheet.area import Area
from xlife.spreadsheet.draft import MUTED, Draft

_GRIDLINE = "E3E7E9"


def add_population_chart(
    draft: Draft, place: Area, generations: Area, populations: Area, color: str
) -> None:
    def column(data: Area) -> Reference:
        return Reference(draft.book[data.sheet], data.left, data.top, data.left, data.bottom)

    series = Series(column(populations))
    no_line = LineProperties(noFill=True)
    series.graphicalProperties = GraphicalProperties(solidFill=color, ln=no_line)
    chart = AreaChart()
    # A date axis is the one that LibreOffice labels at fixed steps, and so draws quickly.
    chart.x_axis = DateAxis(axId=10, crossAx=100, baseTimeUnit="days", majorTimeUnit="days")
    chart.x_axis.majorUnit = generations.rows // 5
    chart.x_axis.auto = False
    chart.x_axis.numFmt = NumFmt("0", sourceLinked=False)
    chart.append(series)
    chart.set_categories(column(generations))
    chart.legend = None
    chart.roundedCorners = False
    chart.graphical_properties = GraphicalProperties(noFill=True, ln=no_line)

    small = text.ParagraphProperties(defRPr=text.CharacterProperties(sz=800, solidFill=MUTED))
    faint = GraphicalProperties(ln=LineProperties(solidFill=_GRIDLINE))
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        axis.majorTickMark = "none"
        axis.tickLblPos = "nextTo"
        axis.spPr = faint
        axis.txPr = RichText(text.RichTextProperties(rot=0), p=[text.Paragraph(pPr=small)])
    chart.x_axis.axPos = "b"
    chart.y_axis.scaling.min = 0
    chart.y_axis.majorGridlines = ChartLines(faint)

    chart.anchor = TwoCellAnchor(  # type: ignore[assignment]
        _from=AnchorMarker(col=place.left - 1, row=place.top - 1),
        to=AnchorMarker(col=place.right, row=place.bottom),
    )
    draft.book[place.sheet].add_chart(chart)
