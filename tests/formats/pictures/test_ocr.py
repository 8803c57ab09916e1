import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from guard.formats.pictures.corrections import corrections
from guard.formats.pictures.ocr import Letter, read_text, with_row_numbers_apart
from tests.formats.pictures.drawing import NOTE, PHONE, RRN, font, picture, seen


@pytest.mark.parametrize(
    ("size", "paper", "ink"),
    [
        (13, "white", "#555"),
        (16, "#1e1f22", "#ccc"),
        (30, "#fee500", "black"),
        (90, "#06f", "white"),
    ],
)
def test_any_theme_and_size(size, paper, ink):
    assert seen(picture(NOTE, size, paper, ink)) == "\n".join(NOTE)


@pytest.mark.parametrize("selected", [(44, 8, 160, 28), (0, 32, 999, 53)])
def test_selected_text_and_what_stands_beside_it(selected):
    image = picture(NOTE[::-1], 15)
    image.paste(ImageOps.colorize(image.crop(selected).convert("L"), "white", "#36d"), selected)
    assert seen(image).split() == " ".join(NOTE[::-1]).split()


def test_korean_and_english_in_one_word():
    line = "메일은 dana.park@danbi.com으로 보내고 231호에서 만나요"
    assert seen(picture([line], 20)) == line


@pytest.mark.parametrize("degrees", [3, -6, 90, 180, 270])
def test_a_page_that_is_skewed_or_turned(degrees):
    image = picture(NOTE, 24).rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor="white")
    rows = read_text(image.convert("L"))
    text = "".join(letter.text for row in rows for letter in row)
    assert RRN in text and PHONE in text
    for left, top, right, bottom in (letter.box for row in rows for letter in row if letter.box):
        ImageDraw.Draw(image).rectangle((left - 2, top - 2, right + 2, bottom + 2), "white")
    assert image.convert("L").getextrema()[0] > 200  # the boxes held all the ink


def test_a_large_name_over_small_print():
    image = Image.new("L", (420, 190), 255)
    ImageDraw.Draw(image).text((10, 10), "박지훈", 0, font(80))
    image.paste(picture(NOTE * 2, 14, mode="L"), (0, 95))
    assert seen(image).splitlines()[:2] == ["박지훈", NOTE[0]]


@pytest.mark.parametrize("scale", [1, 2])
def test_a_grid_keeps_each_cell_under_its_header(scale):
    rows = [("name", "team", "phone"), ("Dana", "", PHONE), ("Marcus", "Sales", PHONE)]
    draw = ImageDraw.Draw(image := Image.new("L", (400 * scale, 90 * scale), 255))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            left, top = (5 + 125 * column) * scale, (5 + 24 * row) * scale
            draw.rectangle(
                (left, top, left + 126 * scale - 1, top + 25 * scale - 1), None, 90, scale
            )
            draw.text((left + 4 * scale, top + 4 * scale), cell, 0, font(15 * scale))
    assert seen(image) == "\n".join(map("\t".join, rows))


def test_windows_side_by_side_are_not_read_across():
    image = Image.new("L", (480, 100), 255)
    image.paste(picture(["Inbox", "Drafts", "Archive"], mode="L"))
    image.paste(picture(NOTE, mode="L"), (150, 12))
    assert seen(image).splitlines() == ["Inbox", "Drafts", "Archive", *NOTE]


def test_a_fixed_width_font_has_no_false_spaces_and_true_boxes():
    line, mono = "DB_PASSWORD=illicit!mail.limit", ImageFont.truetype("DejaVuSansMono.ttf", 16)
    ImageDraw.Draw(image := Image.new("L", (330, 40), 0)).text((10, 10), line, 200, mono)
    (row,) = read_text(image)
    assert len(row) == len(line)
    assert row[12].box.left <= 11 + mono.getlength(line[:12])


@pytest.mark.parametrize("seed", range(4))
def test_each_letter_has_its_own_box(seed):
    rng = random.Random(seed)
    size, line = rng.randint(15, 26), f"담당자:김민준({rng.randint(10**6, 10**7)})에게 key=Tq7mz"
    (row,) = read_text(picture([line], size, mode="L"))
    assert len(row) == len(line)
    for index, letter in enumerate(row):
        middle = size + font(size).getlength(line[:index]) + font(size).getlength(line[index]) / 2
        assert not letter.box or letter.box.left - 1 <= middle <= letter.box.right + 1


@pytest.mark.parametrize(
    ("size", "before", "number", "after"),
    [
        (24, "국민은행", "010-4405-3514", "계좌로 입금"),
        (21, "연락처", "1312-8181-5719-8115", "이고 메일은"),
        (26, "국민은행", "118268-5164211", "계좌로 입금"),
        (23, "주민번호", "010-2220-2721", "로 조회해 주세요"),
        (14, "번호", "1596-0932-5645-1315", "확인"),
        (17, "paid with card", "010-5111-1416", "last week"),
        (20, "paid with card", "9148-8580-0466-9413", "last week"),
    ],
)
def test_the_room_beside_a_1_does_not_cut_a_digit_off(size, before, number, after):
    line = f"{before} {number} {after}"
    (row,) = read_text(picture([line], size, mode="L"))
    first = "".join(letter.text for letter in row).index(number)
    left, right = (size + font(size).getlength(f"{before} {part}") for part in ("", number))
    half_a_digit = font(size).getlength("0") / 2
    assert row[first].box.left < left + half_a_digit
    assert row[first + len(number) - 1].box.right > right - half_a_digit


@pytest.mark.parametrize("size", [(1, 1), (3, 400), (400, 3), (160, 120)])
def test_noise_and_slivers_hold_no_value(size):
    noise = np.random.default_rng(0).integers(0, 256, size, np.uint8)
    assert len(seen(Image.fromarray(noise))) < 8


@pytest.mark.parametrize(
    ("read", "mended"),
    [
        ("tel O10-482l-33S7", "tel 010-4821-3357"),
        ("901023 — 1234567", "901023-1234567"),
        ("to dana. park@danbi. co. kr", "to dana.park@danbi.co.kr"),
        ("owen/3@danbi.com", "owen73@danbi.com"),
        ("key=xk_ mE6myvF20nmMa jESEq4hevmAzpG5 set", "key=xk_mE6myvF20nmMajESEq4hevmAzpG5 set"),
        ("DB_PASSWOD=x", "DB_PASSWORD=x"),
        ("HS901023-1234567 or 010-4821-3307today", "HS 901023-1234567 or 010-4821-3307 today"),
        ("()10-4821-3307", "010-4821-3307"),
        ("KEY=xk p_anzGb8K7tBqqH4qGhhYd", "KEY=xkp_anzGb8K7tBqqH4qGhhYd"),
        ("며권번호", "여권번호"),
        *(
            (same, same)
            for same in ("10 - 20 SOLD", "증권번호", "TAKEN BY", "getElementById is fine")
        ),
    ],
)
def test_slips_are_mended(read, mended):
    mends = corrections(read)
    assert "".join(mends.get(index, letter) for index, letter in enumerate(read)) == mended


def test_a_row_number_that_was_read_with_the_next_cell_gets_its_own():
    read = ["1\tName\tAccount", "2 Aiko Oda\t4821", "3\t12 Elm Row\t4822", "4 items in all"]
    rows = with_row_numbers_apart([list(map(Letter, text)) for text in read])
    texts = ["".join(letter.text for letter in row) for row in rows]
    assert texts == [read[0], "2\tAiko Oda\t4821", *read[2:]]
