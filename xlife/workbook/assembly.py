"""From a draft to a blank workbook, with its hidden sheets, controls and macros."""

from xlife.workbook.controls import VML_PART, VML_TYPE, to_vml
from xlife.workbook.drafting import Draft
from xlife.workbook.front import Front
from xlife.workbook.saved import SavedBook
from xlife.workbook.vba_project import with_macros


def assemble(draft: Draft, front: Front) -> SavedBook:
    draft.add_texts()
    draft.add_xlwings_settings()
    package = draft.to_package()
    package.parts[VML_PART] = to_vml(front.controls, front.ruler)
    package.set_default_type("vml", VML_TYPE)
    return SavedBook(with_macros(package, draft.game))
