"""From a draft to a blank workbook, with its hidden sheets, controls and macros."""

from xlife.workbook.controls import VML_TYPE, to_vml, vml_part
from xlife.workbook.drafting import Draft
from xlife.workbook.front import Front
from xlife.workbook.package import Package
from xlife.workbook.saved import SavedBook
from xlife.workbook.vba_project import with_macros


def assemble(draft: Draft, *fronts: Front) -> SavedBook:
    draft.add_texts()
    draft.add_xlwings_settings()
    for number, front in enumerate(fronts, 1):
        front.sheet.legacy_drawing = vml_part(number)
    package = draft.to_package()
    for number, front in enumerate(fronts, 1):
        package.parts[vml_part(number)] = to_vml(front.controls, front.ruler, number)
    package.set_default_type("vml", VML_TYPE)
    return SavedBook(Package(with_macros(package, draft.game)))
