"""A whole character as a workbook, and back."""

from greenroom.importers.workbook.reading import is_character_workbook, read_workbook
from greenroom.importers.workbook.writing import write_character_workbook

__all__ = ["is_character_workbook", "read_workbook", "write_character_workbook"]
