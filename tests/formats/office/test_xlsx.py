import io
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter

from guard.formats.changes import Changes
from tests.formats.office.files import changed, everything_in, parts_of, places_in, planted


def made(fill, **options):
    with xlsxwriter.Workbook(out := io.BytesIO(), options) as book:
        fill(book, book.add_worksheet("People"))
    return out.getvalue()


def loaded(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def payroll(book, sheet):
    def style(code):
        return book.add_format({"num_format": code})

    sheet.write_row(0, 0, ["성명", "연락처", "생년월일", "계좌번호", "급여", "연봉"])
    for row, name in enumerate(["남궁민", "문채린"], 1):
        sheet.write(row, 0, name)
        sheet.write(row, 1, 1048213306 + row, style(r"000\-0000\-0000"))
        sheet.write(row, 2, date(1990, 5, row), style("d mmm"))
        sheet.write(row, 3, 4821330711 + row)
        sheet.write(row, 4, 3_200_000, style("#,##0"))
        sheet.write(row, 5, f"=E{row + 1}*12", None, 38_400_000)


@pytest.mark.parametrize("is_inline", [False, True])
def test_cells_are_masked_and_restored_with_their_types(is_inline, mask, restore):
    original = made(payroll, constant_memory=is_inline)
    masked = mask(original)
    assert [cell.value for cell in loaded(masked).active[2]] == [
        *("[PERSON_1]", "[PHONE_1]", "[BIRTH_DATE_1]", "[ACCOUNT_NUMBER_1]", 3_200_000, "=E2*12")
    ]
    assert loaded(masked).active["E2"].number_format == "#,##0"
    assert list(loaded(restore(masked)).active.values) == list(loaded(original).active.values)


def test_a_workbook_that_another_program_has_edited_is_restored(mask, restore):
    book = loaded(mask(made(payroll)))
    book.create_sheet("Summary").append(["[PERSON_2]는 <1위>", '=COUNTIF(People!A:A,"[PERSON_1]")'])
    restored = loaded(restore(saved(book)))
    assert next(restored["Summary"].values) == ("문채린은 <1위>", '=COUNTIF(People!A:A,"남궁민")')
    assert restored["People"]["C2"].value == datetime(1990, 5, 1)


def test_no_value_is_left_in_any_part(mask, opened):
    def fill(book, sheet):
        payroll(book, sheet)
        book.set_properties({"manager": "jwhitlock", "comments": planted("properties")})
        book.set_custom_property("Client", planted("custom"))
        book.define_name("Contact", f'="{planted("name")}"')
        sheet.write_comment(1, 0, planted("comment"), {"author": "praman"})
        sheet.insert_textbox(9, 0, planted("box"), {"description": planted("alt")})
        sheet.set_header(f'&L&"Arial,Bold"R&&D {planted("header")}&R&P')
        sheet.write_url(5, 7, f"mailto:{planted('link')}", string="write", tip=planted("tip"))
        sheet.write_rich_string(6, 7, "rich.ki", book.add_format({"bold": 1}), "m@corvane.io")
        sheet.write_formula(7, 7, f'=IF(A1="{planted("formula")}",1,0)')
        sheet.data_validation(8, 7, 8, 7, {"validate": "list", "source": [planted("list")]})
        sheet.autofilter(0, 0, 2, 5)
        sheet.filter_column_list(0, [planted("filter")])
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"categories": "=People!$A$2:$A$3", "values": "=People!$B$2:$B$3"})
        sheet.insert_chart(12, 0, chart)
        (hidden := book.add_worksheet("Old")).write(0, 0, planted("hidden"))
        hidden.very_hidden()

    unused = f"<si><t>{planted('unused')}</t></si></sst>"
    original = changed(made(fill), "xl/sharedStrings.xml", "</sst>", unused)
    assert len(places_in(original)) >= 15
    assert all(place in opened(original).text for place in ("unused.kim", "filter.kim"))
    masked = mask(original)
    assert not places_in(masked)
    left = everything_in(masked)
    assert not [each for each in ("남궁민", "1048213307", "jwhitlock", "praman") if each in left]
    assert loaded(masked).active.oddHeader.left.text.startswith("R&&D [EMAIL_")


def test_a_sheet_or_range_named_after_a_person_is_renamed_in_formulas(mask, restore, drawn):
    def fill(book, sheet):
        payroll(book, sheet)
        book.add_worksheet("남궁민").write(0, 0, 7)
        book.define_name("남궁민_합계", "=남궁민!$A$1")
        sheet.write_formula(5, 5, "=남궁민!A1+남궁민_합계", None, 14)

    masked = mask(made(fill))
    assert "남궁민" not in everything_in(masked)
    title, (total,) = loaded(masked).sheetnames[1], loaded(masked).defined_names
    assert title.startswith("【PERSON_") and total.startswith("PERSON_")
    assert loaded(masked).active["F6"].value == f"='{title}'!A1+{total}"
    restored = loaded(restore(masked))
    assert restored.active["F6"].value == "='남궁민'!A1+남궁민_합계"
    assert restored.sheetnames[1] == "남궁민"
    assert list(restored.defined_names) == ["남궁민_합계"]


def test_a_table_named_after_a_person_is_renamed_in_formulas(mask, restore, drawn):
    def fill(book, sheet):
        sheet.write(0, 0, "성명: 남궁민")
        table = {"name": "남궁민_경비", "columns": [{"header": "Cost"}], "data": [[7]]}
        sheet.add_table("A3:A4", table)
        sheet.write_formula("C1", "=SUM(남궁민_경비[Cost])", None, 7)

    masked = mask(made(fill))
    assert "남궁민" not in everything_in(masked)
    (table,) = loaded(masked).active.tables
    assert loaded(masked).active["C1"].value == f"=SUM({table}[Cost])"
    restored = loaded(restore(masked)).active
    assert list(restored.tables) == ["남궁민_경비"]
    assert restored["C1"].value == "=SUM(남궁민_경비[Cost])"


def test_only_the_names_in_a_formula_are_read(mask, opened):
    formula = "=IF(TRUE,_xlfn.LET(_xlpm.남궁민,SUM($B$2:b9,C:$D),_xlpm.남궁민*Rate),#N/A)"

    def fill(book, sheet):
        sheet.write(0, 0, "성명: 남궁민")
        sheet.write_formula("A2", formula, None, 7)

    assert "\n7\n\n xlpm.남궁민\nRate\n" in opened(made(fill)).text
    assert loaded(mask(made(fill))).active["A2"].value == formula.replace("남궁민", "PERSON_1")


def test_a_restored_name_does_not_start_with_a_digit(mask, restore, drawn):
    phone = mask(b"Ring 010-4821-3307").decode().removeprefix("Ring ").strip("[]")
    answer = made(lambda book, sheet: book.define_name(f"{phone}_calls", "=People!$A$1"))
    assert list(loaded(restore(answer)).defined_names) == ["_010_4821_3307_calls"]


def test_a_formula_that_would_build_a_masked_value_again_becomes_its_stand_in(mask):
    def fill(book, sheet):
        sheet.write_row(0, 0, ["id", "domain", "email", "copy"])
        for row, login in enumerate(["north", "south"], 1):
            sheet.write_row(row, 0, [login, "corvane.io"])
            sheet.write(row, 2, f'=A{row + 1}&"@"&B{row + 1}', None, f"{login}@corvane.io")
        sheet.write(4, 0, planted("cell"))
        sheet.write(4, 3, '="To "&A5', None, f"To {planted('cell')}")

    filled_down = changed(
        made(fill), "xl/worksheets/sheet1.xml", "<f>A2", '<f t="shared" si="0" ref="C2:C3">A2'
    )
    filled_down = changed(
        filled_down,
        "xl/worksheets/sheet1.xml",
        '<f>A3&amp;"@"&amp;B3</f>',
        '<f t="shared" si="0"/>',
    )
    sheet = loaded(mask(filled_down)).active
    assert [sheet[at].value for at in ("C2", "C3", "D5")] == ["[EMAIL_1]", "[EMAIL_2]", '="To "&A5']


def test_formulas_with_no_saved_value_stay_formulas_under_any_header(mask, opened):
    book = openpyxl.Workbook()
    book.active.append(["성명", "계좌번호", "나이", "email"])
    for row in range(2, 8):
        book.active.append([f"=VLOOKUP(E{row},Staff!A:D,{column},FALSE)" for column in range(1, 5)])
    original = saved(book)
    assert "=VLOOKUP(E2,Staff!A:D,1,FALSE)\t" in opened(original).as_text().text
    assert list(loaded(mask(original)).active.values) == list(book.active.values)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (timedelta(hours=37, minutes=30), "[h]:mm", "37:30"),
        (timedelta(hours=37, seconds=5), "[hh]:mm:ss", "37:00:05"),
        (timedelta(minutes=75, seconds=3), "[mm]:ss", "75:03"),
        (timedelta(hours=26), '[h]"시간" mm"분"', "26:00"),
        (time(13, 30), "h:mm AM/PM", "13:30"),
        (date(1990, 5, 3), "d mmm", "1990-05-03"),
        (date(1990, 5, 3), 31, "1990-05-03"),
        (datetime(2024, 1, 2, 9, 30), "yy/m/d h:mm", "2024-01-02 09:30:00"),
        (1048213307, r"000\-0000\-0000", "010-4821-3307"),
        (4539148803436470, "0.00E+00", "4539148803436470"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
    ],
)
@pytest.mark.parametrize("is_1904", [False, True])
def test_how_a_value_is_read(value, code, text, is_1904, opened):
    def fill(book, sheet):
        sheet.write(2, 1, value, book.add_format({"num_format": code}))

    assert opened(made(fill, date_1904=is_1904)).as_text().text == f"People\n\t{text}\n"


def test_a_sheet_of_many_pieces_keeps_every_row(opened):
    content = made(lambda _, sheet: [sheet.write_row(r, 0, [r, f"a{r}"]) for r in range(20_000)])
    assert len(parts_of(content)["xl/worksheets/sheet1.xml"]) > 1 << 20
    document = opened(content)
    start = document.text.index("a19999")
    changes = Changes(document.text, [(start, start + 1, "b")])
    assert opened(document.writer.write(changes)).text == changes.edited(0, len(document.text))
