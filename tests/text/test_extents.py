import zipfile

import pytest

from greenroom.errors import FileError
from greenroom.text.extents import check_extent

ODS_ROW = (
    '<table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="90" {}/></table:table-row>'
)


def book(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return path


@pytest.mark.parametrize(
    "parts",
    [
        {f"sheet{n}.xml": '<c r="ZZ9000"><v>1</v></c>' for n in (1, 2)},
        {"sheet1.xml": '<mergeCell ref="A1:A900000"/>' * 20},
        {
            "sharedStrings.xml": f"<si>{'x' * 32_000}</si>",
            "s.xml": '<c t="s"><v>0</v></c>' * 17_000,
        },
        {"content.xml": ODS_ROW.format('office:value="1"')},
    ],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(tmp_path, parts):
    with pytest.raises(FileError, match="more than"):
        check_extent(book(tmp_path / "b.xlsx", parts))


def test_empty_cells_do_not_count(tmp_path):
    parts = {"content.xml": ODS_ROW.format(""), "sheet1.xml": '<c r="XFD1048576" s="1"/>'}
    assert check_extent(book(tmp_path / "b.xlsx", parts)) is None
