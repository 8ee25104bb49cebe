"""A character file as a workbook."""

from __future__ import annotations

import os
from pathlib import Path

from greenroom.domain.including import read_with_includes
from greenroom.domain.source import read_source
from greenroom.domain.validation import validate
from greenroom.importers.importing import check_output
from greenroom.importers.workbook import write_character_workbook
from greenroom.importers.workbook.paths import named_files, relative


def export_character(
    character: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    keep_includes: bool = False,
    overwrite: bool = False,
) -> list[Path]:
    """Write a workbook that imports as the same character. Returns the files merged into it."""
    character, output = Path(character), Path(output)
    check_output(output, (".xlsx",), overwrite=overwrite)
    if keep_includes:
        source, files = read_source(character), [character]
        spec = validate(source)
    else:
        spec, source, files = read_with_includes(character, None)
    source.raise_errors()
    document = spec.model_dump(exclude_unset=True)
    folder = ""
    for keys, holder in named_files(document):
        if os.path.exists(path := source.path(keys, holder[keys[-1]])):  # noqa: PTH110
            folder = relative(character.parent, output.parent)
            if source.place(keys)[0] != str(character):
                holder[keys[-1]] = relative(path, character.parent)
    write_character_workbook(document, output, folder)
    return files[1:]
