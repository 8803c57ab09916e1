import re
from urllib.parse import quote

from tests.formats.office.files import archive, everything_in, parts_of

SPACES = 'xmlns:xlink="http://www.w3.org/1999/xlink" ' + " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table")
)


def made(kind, body):
    return archive({"content.xml": f"<office:{kind} {SPACES}>{body}</office:{kind}>"})


def markup(content):
    return parts_of(content)["content.xml"].decode()


def test_a_bookmark_keeps_its_end_and_its_references(mask, restore, drawn):
    name = "남궁민 서명"
    body = f"""<text:p><text:bookmark-start text:name="{name}"/>성명: 남궁민<text:bookmark-end
        text:name="{name}"/><text:bookmark-ref text:ref-name="{name}"/><text:a
        xlink:href="#{quote(name)}"/></text:p>"""
    masked = mask(made("text", body))
    assert "남궁민" not in everything_in(masked)
    (new,) = set(re.findall('name="(.*?)"', markup(masked)))
    assert f'"#{quote(new)}"' in markup(masked)
    assert re.findall('name="(.*?)"', markup(restore(masked))) == [name] * 3
    assert f'"#{quote(name)}"' in markup(restore(masked))


def test_a_named_range_is_renamed_in_the_formulas_before_it(mask, restore, drawn):
    body = """<table:table table:name="One"><table:table-row>
        <table:table-cell><text:p>성명: 남궁민</text:p></table:table-cell>
        <table:table-cell table:formula="of:=SUM(남궁민_합계)"><text:p>7</text:p></table:table-cell>
        </table:table-row></table:table><table:named-range table:name="남궁민_합계"/>"""
    masked = mask(made("spreadsheet", body))
    first, second = re.findall(r"PERSON_\d+_합계", markup(masked))
    assert first == second
    assert markup(restore(masked)).count("남궁민_합계") == 2
