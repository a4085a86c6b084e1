import tracemalloc
import zipfile
import zlib

import docx
import openpyxl
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from sayable.errors import SayableError
from sayable.oov import formats, read_passages

EDITED = f"""<w:p {nsdecls("w")}><w:r><w:t>再说</w:t></w:r>
<w:del><w:r><w:delText>堆</w:delText></w:r></w:del><w:ins><w:r><w:ruby>
<w:rt><w:r><w:t>stack</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>栈</w:t></w:r></w:rubyBase>
</w:ruby></w:r></w:ins></w:p>"""
FOOTNOTES = f"""<w:footnotes {nsdecls("w")}><w:footnote>
<w:p><w:r><w:t>另见堆（heap）。</w:t></w:r></w:p></w:footnote></w:footnotes>"""


def write_pdf(path, lines, padding=0, layers=0):
    """Write one page in a standard Chinese font, with each line at its height."""
    shown = (f"BT /F 12 Tf 50 {y} Td <{text.encode('utf-16-be').hex()}> Tj ET" for y, text in lines)
    packed = "\n".join(shown).encode() + b" " * padding
    for _ in range(layers):
        packed = zlib.compress(packed, 1)
    stream, filters = packed.decode("latin-1"), "/FlateDecode" * layers
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(stream)}/Filter[{filters}]>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
        "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</FontBBox"
        "[0 -200 1000 900]>>/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    path.write_bytes((body + table + trailer).encode("latin-1"))


def test_word_gives_its_text_as_edited_with_notes_and_glossary_tables(tmp_path):
    document = docx.Document()
    document.add_heading("数据结构")
    document.add_paragraph("先说队").add_run("列（queue）。").bold = True
    document.element.body.insert(2, parse_xml(EDITED))
    table = document.add_table(2, 2)
    for number, text in enumerate(["中文", "English", "链表", "linked list"]):
        table.cell(*divmod(number, 2)).text = text
    notes = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, FOOTNOTES.encode())
    document.part.relate_to(notes, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(tmp_path / "a.docx")
    passages = list(read_passages(tmp_path))
    assert [each.text for each in passages if each.title == "数据结构" and "（" in each.text] == [
        "先说队列（queue）。",
        "再说栈（stack）",
        "另见堆（heap）。",
    ]
    assert [each.pair for each in passages if each.pair] == [("linked list", "链表")]


def test_a_pdf_gives_paragraphs_with_wrapped_words_joined(tmp_path):
    lines = [
        (700, "我们先说神经"),
        (680, "网络（neural net-"),
        (660, "work）。"),
        (500, "再说栈。"),
    ]
    write_pdf(tmp_path / "a.pdf", lines)
    assert [(each.text, each.source) for each in read_passages(tmp_path)] == [
        ("我们先说神经网络（neural network）。", f"{tmp_path}/a.pdf, page 1"),
        ("再说栈。", f"{tmp_path}/a.pdf, page 1"),
    ]


def test_a_scan_is_refused_when_named_and_skipped_in_a_folder(tmp_path):
    write_pdf(tmp_path / "scan.pdf", [])
    assert list(read_passages(tmp_path)) == []
    with pytest.raises(SayableError, match="run OCR"):
        list(read_passages(tmp_path / "scan.pdf"))


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.xlsx"])
def test_a_broken_file_is_named(tmp_path, name):
    (tmp_path / name).write_bytes(b"%PDF")
    with pytest.raises(SayableError, match=f"{name} cannot be read as a"):
        list(read_passages(tmp_path))


def word_table(path, rows):
    """Write a table whose cells are given as XML."""
    body = "".join(f"<w:tr>{''.join(f'<w:tc>{x}</w:tc>' for x in row)}</w:tr>" for row in rows)
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:tbl {nsdecls('w')}>{body}</w:tbl>"))
    document.save(path)
    return [each.pair for each in read_passages(path) if each.pair]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def cell(*content):
    return f"<w:p>{''.join(each if each[:1] == '<' else run(each) for each in content)}</w:p>"


DELETED_BREAK = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (cell("machine", f"<w:ins>{run(' learning')}</w:ins>"), cell("机器学习")),
        (cell("machine learning"), cell("机器", f"<w:del>{run('人')}</w:del>", "学习")),
        (cell("machine learning"), cell(f"<w:moveFrom>{run('学习')}</w:moveFrom>", "机器学习")),
        (cell("machine learning"), cell(DELETED_BREAK, "机器") + cell("学习")),
        (cell("machine learning"), cell(run("机械", "<w:strike/>"), "机器学习")),
        (
            cell("machine learning"),
            cell(f"<w:sdt><w:sdtContent>{run('机器学习')}</w:sdtContent></w:sdt>"),
        ),
    ],
    ids=["inserted", "deleted", "moved", "joined", "struck", "content control"],
)
def test_a_word_table_gives_its_pairs_as_corrected(tmp_path, english, chinese):
    rows = [[cell("English"), cell("中文")], [english, chinese]]
    assert word_table(tmp_path / "a.docx", rows) == [("machine learning", "机器学习")]


def test_merged_word_cells_and_cells_of_two_lines_keep_their_pairs(tmp_path):
    wide = "<w:tcPr><w:gridSpan w:val='2'/></w:tcPr>" + cell("Basics")
    merged = "<w:tcPr><w:vMerge w:val='restart'/></w:tcPr>" + cell("key")
    rows = [
        [cell("Topic"), cell("No."), cell("English"), cell("中文")],
        [wide, merged, cell("键") + cell("密钥")],
        [cell("Music"), cell("2"), "<w:tcPr><w:vMerge/></w:tcPr><w:p/>", cell("调")],
    ]
    assert word_table(tmp_path / "a.docx", rows) == [("key", "键"), ("key", "密钥"), ("key", "调")]


def test_word_keeps_emphasis_across_runs(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("这叫")
    paragraph.add_run("向后").bold = True
    paragraph.add_run("兼容", "Strong")
    paragraph.add_run("。").bold = False
    document.save(tmp_path / "a.docx")
    assert [each.marks for each in read_passages(tmp_path)] == [((2, 6, "emphasis"),)]


def test_every_sheet_of_a_workbook_that_is_a_termbase_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Owner", "Revised"])
    sheet = book.create_sheet("Terms")
    for row in ["Our terms"], [], [None, "Term (EN)", "Term (ZH-CN)", "Status"]:
        sheet.append(row)
    sheet.append([1, "key", "键\n密钥"])
    sheet.append([2, "key", "钥匙", "Forbidden"])
    sheet.append([3, "heap", "堆积"])
    sheet["C6"].font = openpyxl.styles.Font(strike=True)
    book.save(tmp_path / "a.xlsx")
    assert [(each.pair, each.source) for each in read_passages(tmp_path) if each.pair] == [
        (("key", "键"), f"{tmp_path}/a.xlsx, Terms:4"),
        (("key", "密钥"), f"{tmp_path}/a.xlsx, Terms:4"),
    ]


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2**21)
    with pytest.raises(SayableError, match="over 1 MB once unpacked"):
        list(read_passages(tmp_path))


def test_a_word_paragraph_past_the_limit_is_refused(tmp_path):
    document = docx.Document()
    document.add_paragraph("word " * 200_001)
    document.save(tmp_path / "a.docx")
    with pytest.raises(SayableError, match="a paragraph of over 1,000,000"):
        list(read_passages(tmp_path))


@pytest.mark.parametrize("layers", [1, 2])
def test_a_pdf_past_the_limit_is_refused_without_being_unpacked(tmp_path, monkeypatch, layers):
    write_pdf(tmp_path / "a.pdf", [(700, "队列")], layers=layers)
    assert [each.text for each in read_passages(tmp_path)] == ["队列"]
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 2**20)
    write_pdf(tmp_path / "a.pdf", [(700, "队列")], padding=2**25, layers=layers)
    tracemalloc.start()
    with pytest.raises(SayableError, match="over 1 MB once unpacked"):
        list(read_passages(tmp_path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**24
