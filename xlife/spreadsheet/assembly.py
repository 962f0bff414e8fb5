"""From a draft to a blank workbook, with its hidden sheets, controls and macros."""

from xlife.spreadsheet.controls import VML_TYPE, to_vml, vml_part
from xlife.spreadsheet.draft import Draft
from xlife.spreadsheet.package import Package
from xlife.spreadsheet.panel import Front
from xlife.spreadsheet.vba_project import with_macros
from xlife.spreadsheet.xlsx_book import SavedBook


def assemble(draft: Draft, *fronts: Front) -> SavedBook:
    if draft.macros:
        draft.add_xlwings_settings()
    drawn = list(enumerate((front for front in fronts if front.controls), 1))
    for number, front in drawn:
        front.sheet.legacy_drawing = vml_part(number)
    package = draft.to_package()
    for number, front in drawn:
        package.parts[vml_part(number)] = to_vml(front.controls, front.ruler, number)
        package.set_default_type("vml", VML_TYPE)
    if not draft.macros:
        return SavedBook(package)
    return SavedBook(Package(with_macros(package, draft.game)))
