import io

import docx
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from guard.certificate.files import releases_of
from guard.channels.file_draft import draft_document
from guard.core.errors import RefusedError
from guard.formats.changes import Changes
from guard.formats.document import read
from tests.formats.office.files import everything_in, parts_of, places_in, planted, word

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def run(text, tag="t"):
    return f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def contract():
    document = docx.Document()
    line = document.add_paragraph("Call ")
    line.add_run("010-48").bold = True
    line.add_run("21-3307 today.").italic = True
    document.add_comment(line.runs[0], planted("comment"), author="jwhitlock", initials="JW")
    document.sections[0].header.paragraphs[0].text = planted("header")
    document.sections[0].footer.paragraphs[0].text = planted("footer")
    document.core_properties.author = "Ingrid Halvorsen"
    document.core_properties.keywords = planted("keywords")
    document.part.relate_to(f"mailto:{planted('link')}", f"{OFFICE}/relationships/hyperlink", True)
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ["품목", "계좌번호", "볼트", "4821330712"], strict=True):
        cell.text = text
    return saved(document)


def test_a_value_split_over_runs_takes_the_style_of_the_first(mask):
    (line, *_) = docx.Document(io.BytesIO(mask(contract()))).paragraphs
    runs = [(each.text, each.bold, each.italic) for each in line.runs if each.text]
    assert runs == [("Call ", None, None), ("[PHONE_1]", True, None), (" today.", None, True)]


def test_no_value_is_left_and_the_bytes_are_certified(mask, engine):
    masked = mask(contract())
    left = everything_in(masked)
    assert not places_in(masked)
    assert not [
        v for v in ("Halvorsen", "jwhitlock", '"JW"', "4821330712", "thumbnail") if v in left
    ]
    assert len(list(releases_of(engine.log, masked))) == 1


def test_an_edited_copy_is_restored(mask, restore, opened, drawn):
    original = contract()
    masked = mask(original)
    assert opened(restore(masked)).text == opened(original).text
    edited = docx.Document(io.BytesIO(masked))
    stand_in = edited.paragraphs[0].runs[-2].text or edited.paragraphs[0].text.split()[1]
    added = edited.add_paragraph(f"Reach them on {stand_in[:4].lower()}")
    added.add_run(f"{stand_in[4:]} & say so")
    restored = docx.Document(io.BytesIO(restore(saved(edited))))
    assert restored.paragraphs[-1].text == "Reach them on 010-4821-3307 & say so"


def test_a_new_document_is_clean(opened, engine):
    (document := docx.Document()).add_paragraph("The meeting is on the second floor.")
    file = draft_document(engine, opened(saved(document)))
    assert (file.route, file.draft.edits) == ("send", [])


def test_text_output_has_what_the_page_shows(opened):
    ruby = f"<w:ruby><w:rt>{run('한자')}</w:rt><w:rubyBase>{run('漢字')}</w:rubyBase></w:ruby>"
    body = paragraph(
        run("It is "),
        f'<w:del w:author="Priya Raman">{run("not ", "delText")}</w:del>',
        f"<w:txbxContent>{paragraph(run('boxed'))}</w:txbxContent>",
        run("due. "),
        ruby,
    )
    document = opened(word(body))
    assert document.as_text().text == "It is due. 漢字\nboxed\n한자\n"
    assert "It is not due." in document.text


def test_a_deleted_half_of_a_value_is_known_by_the_other_half(mask):
    deleted, inserted = run("1234567", "delText"), run("2345671")
    body = paragraph(run("주민번호 870314-"), f"<w:del>{deleted}</w:del><w:ins>{inserted}</w:ins>")
    left = everything_in(mask(word(body)))
    assert "<w:delText" in left
    assert not [each for each in ("870314", "1234567", "2345671") if each in left]


def workbook(text):
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        book.add_worksheet().write(0, 0, text)
    return out.getvalue()


VALUE = planted("it")
HIDING_PLACES = {
    "a field's code": word(
        paragraph(run(' HYPERLINK "mailto:it.ki', "instrText"), run('m@corvane.io"', "instrText"))
    ),
    "a simple field": word(paragraph(f"<w:fldSimple w:instr=' HYPERLINK \"mailto:{VALUE}\"'/>")),
    "alt text": word(paragraph(f'<docPr name="Picture 1" descr="{VALUE}"/>')),
    "a watermark": word(paragraph(f'<textpath string="{VALUE}"/>')),
    "a copy for older programs": word(paragraph(f"<Fallback>{paragraph(run(VALUE))}</Fallback>")),
    "a list's choice": word(f'<w:sdt><w:listItem w:displayText="{VALUE}" w:value="a"/></w:sdt>'),
    "an unknown attribute": word(f'<w:p w:future="{VALUE}"/>'),
    "an unknown element": word(f"<w:p><w:future>{VALUE}</w:future></w:p>"),
    "a variable": word("", {"word/settings.xml": f'<s><docVar name="a" val="{VALUE}"/></s>'}),
    "custom XML": word("", {"customXml/item1.xml": f"<client><mail>{VALUE}</mail></client>"}),
    "a chart's cache": word("", {"word/charts/chart1.xml": f"<c><pt><v>{VALUE}</v></pt></c>"}),
    "a chart's workbook": word("", {"word/embeddings/a.xlsx": workbook(VALUE)}),
    "imported HTML": word("", {"word/afchunk.html": f"<p>{VALUE}</p>"}),
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_value_is_found_and_masked_wherever_it_stands(place, mask, opened):
    content = HIDING_PLACES[place]
    assert VALUE in opened(content).text
    masked = mask(content)
    assert "EMAIL_1" in opened(masked).text
    assert "corvane" not in everything_in(masked)


def test_a_masked_name_leaves_bookmarks_styles_and_part_names_too(mask):
    marked = '<w:bookmarkStart w:name="남궁민_서명"/><w:pStyle w:val="남궁민 제목"/>'
    link = '<w:hyperlink w:anchor="남궁민_서명"/>' + run(" REF 남궁민_서명 \\h", "instrText")
    content = word(paragraph(marked, run("성명: 남궁민"), link), {"word/남궁민.xml": "<a/>"})
    masked = mask(content)
    assert "남궁민" not in everything_in(masked)
    assert parts_of(masked)["word/document.xml"].decode().count("PERSON_1_서명") == 3


@pytest.mark.parametrize(
    ("person", "name"), [("남궁민", "남궁민_서명"), ("Dana Whitlock", "to_Dana_Whitlock_2")]
)
def test_a_bookmark_is_restored_with_what_refers_to_it(person, name, mask, restore, drawn):
    marked = f'<w:bookmarkStart w:name="{name}"/><w:hyperlink w:anchor="{name}"/>'
    body = paragraph(marked, run(f"Name: {person}"), run(f" REF {name} \\h", "instrText"))
    masked = mask(word(body))
    assert name not in everything_in(masked)
    assert parts_of(restore(masked))["word/document.xml"].decode().count(name) == 3


def test_a_picked_date_goes_with_the_text_that_shows_it(mask):
    picker = '<w:sdtPr><w:date w:fullDate="1987-03-14T00:00:00Z"/></w:sdtPr>'
    body = paragraph(run("생년월일: "), f"<w:sdt>{picker}{run('1987년 3월 14일')}</w:sdt>")
    assert "1987" not in everything_in(mask(word(body)))


def test_what_cannot_be_read_is_reported_and_left_out(mask, opened):
    secret = b"\1\0\0\0" + VALUE.encode("utf-16-le") + bytes(99)
    names = ["word/media/a.emf", "word/embeddings/a.bin", "word/media/a.mp4", "word/vbaProject.bin"]
    lists = {"word/_rels/document.xml.rels": '<r><Relationship Target="vbaProject.bin"/></r>'}
    content = word(paragraph(run("hello")), dict.fromkeys(names, secret) | lists)
    assert opened(content).unread_kinds == {"pictures", "embedded_files", "media"}
    masked = mask(content)
    assert opened(masked).unread is None
    assert not places_in(masked) and "vbaProject" not in everything_in(masked)
    assert Image.open(io.BytesIO(parts_of(masked)[names[0]])).size == (1, 1)


def test_a_vector_picture_gives_way_to_its_png_and_handwriting_is_reported(mask, opened):
    parts = {
        "word/media/a.svg": f"<svg><text>{VALUE}</text></svg>",
        "word/ink/ink1.xml": "<ink><trace>1048 2133, 12 7</trace></ink>",
    }
    content = word(paragraph(run("hello"), '<blip><ext><svgBlip embed="a"/></ext></blip>'), parts)
    assert "handwriting" in str(opened(content).unread)
    left = everything_in(mask(content))
    assert not [each for each in ("corvane", "svg", "1048") if each in left]


def test_a_copy_that_still_holds_a_value_is_not_released(mask, monkeypatch, engine):
    monkeypatch.setattr("guard.formats.office.flow.rewrite", lambda pieces, edits: None)
    with pytest.raises(RefusedError, match="egress guard"):
        mask(contract())
    assert [entry.body["outcome"] for entry in engine.log.chain()] == ["refused"]


def test_a_copy_that_cannot_be_read_again_is_not_released(mask, monkeypatch, engine):
    monkeypatch.setattr("guard.formats.office.parts.serialised", lambda root: b"<")
    with pytest.raises(RefusedError, match="failed its check"):
        mask(contract())
    assert [entry.body["outcome"] for entry in engine.log.chain()] == ["refused"]


@settings(max_examples=100)
@given(
    runs=st.lists(st.text("ab가 ", max_size=4), min_size=1, max_size=6),
    cuts=st.lists(st.integers(0, 24), max_size=6, unique=True),
)
def test_the_copy_reads_as_the_edited_text_however_the_runs_are_cut(runs, cuts):
    document = read(io.BytesIO(word(paragraph(run("x"), *map(run, runs), run("x")))), "it")
    edges = sorted(cut for cut in cuts if cut < len(document.text))
    changes = Changes(
        document.text, [(a, b, "<&>") for a, b in zip(edges[::2], edges[1::2], strict=False)]
    )
    again = read(io.BytesIO(document.writer.write(changes)), "it")
    assert again.text == changes.edited(0, len(document.text))
