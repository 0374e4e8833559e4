"""Writes a workbook of one sheet: workbook.py FILE ROW..., with commas between a row's cells."""

import sys
import zipfile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def link(kind: str, target: str) -> str:
    return f'<Relationships><Relationship Id="a" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'


def row(cells: str) -> str:
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells.split(",")) + "</row>"


with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as file:
    sheets = '<sheets><sheet name="One" sheetId="1" r:id="a"/></sheets>'
    file.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
    file.writestr("xl/workbook.xml", f'<workbook xmlns:r="{RELATIONS}">{sheets}</workbook>')
    file.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/one.xml"))
    rows = "".join(map(row, sys.argv[2:]))
    file.writestr("xl/worksheets/one.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
