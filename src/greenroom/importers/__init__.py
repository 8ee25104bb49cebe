"""Characters from sheets and other tools, and to a workbook. Nothing in a file is ever run."""

from greenroom.importers.draft import Draft
from greenroom.importers.exporting import export_character
from greenroom.importers.importing import Imported, import_character, read_draft

__all__ = ["Draft", "Imported", "export_character", "import_character", "read_draft"]
