import base64
import io
import re
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from guard.formats.document import UnreadError, read
from tests.formats.office.files import everything_in, places_in, planted, word


def opened(content):
    return read(io.BytesIO(content), "it.eml")


def parsed(content):
    return message_from_bytes(content, policy=policy.default)


def legible(content):
    """All that a mail program could show of it."""
    parts = list(parsed(content).walk())
    headers = [f"{name}: {value}" for part in parts for name, value in part.items()]
    bodies = [everything_in(part.get_payload(decode=True) or b"") for part in parts]
    return "\n".join(headers + bodies)


def letter(charset="utf-8", encoding="base64"):
    mail, earlier = EmailMessage(policy.SMTP), EmailMessage()
    mail["From"] = f"남궁민 <{planted('from')}>"
    mail["To"] = f'"Whitlock, Dana" <{planted("to")}>, {planted("second")}'
    mail["Subject"] = "남궁민 급여 계좌"
    mail["X-Original-To"] = planted("header")
    mail["DKIM-Signature"] = f"v=1; i={planted('signature')}"
    mail.set_content("성명: 남궁민\n주민번호 901023-1234567\n", charset=charset, cte=encoding)
    mail.add_alternative(
        f'<p>Call 010-48<b>21-3307</b> &amp; <a href="mailto:{planted("link")}">write</a></p>'
        f"<!-- {planted('comment')} --><img alt='{planted('alt')}' src='cid:1'>"
        "<table><tr><td>품목</td><td>계좌번호</td></tr><tr><td>볼트</td><td>4821330712</td></table>",
        subtype="html",
    )
    contract = word(f"<w:p><w:t>{planted('attached')}</w:t></w:p>")
    mail.add_attachment(contract, "application", "octet-stream", filename="남궁민_계약서.docx")
    mail.add_attachment(
        f"mail,n\n{planted('table')},1\n".encode("cp949"), "text", "csv", filename="a.csv"
    )
    earlier["From"] = planted("forwarded")
    earlier.set_content(planted("quoted"))
    mail.add_attachment(earlier)
    return mail


@pytest.mark.parametrize(
    ("charset", "encoding"),
    [("utf-8", "base64"), ("euc-kr", "quoted-printable"), ("utf-8", "8bit")],
)
def test_a_mail_is_masked_in_every_part_and_restored(charset, encoding, mask, restore, drawn):
    original = letter(charset, encoding).as_bytes()
    masked = mask(original, "a.eml")
    assert not re.findall("corvane|남궁민|Whitlock|901023|3307|4821330712", legible(masked))
    mail = parsed(masked)
    assert not [d for part in mail.walk() for each in (part, *part.values()) for d in each.defects]
    assert re.fullmatch(r"\[PERSON_\d+\] 급여 계좌", mail["Subject"])
    assert re.fullmatch(
        r"\[PERSON_\d+\]_계약서\.docx", next(mail.iter_attachments()).get_filename()
    )
    assert mail.get_body(("plain",)).get_content().startswith("성명: [PERSON_")
    restored = parsed(restore(b"Keywords: edited\r\n" + masked, "a.eml"))
    assert [restored[name] for name in ("From", "To", "Subject")] == [
        parsed(original)[name] for name in ("From", "To", "Subject")
    ]
    assert "901023-1234567" in restored.get_body(("plain",)).get_content()
    assert places_in(next(restored.iter_attachments()).get_content()) == {"attached"}


def test_text_output_has_each_body_once():
    text = opened(letter().as_bytes()).as_text().text
    assert "Subject: 남궁민 급여 계좌\n\n성명: 남궁민\n" in text
    assert "Call" not in text and "X-Original-To" not in text


def test_korean_mail_as_older_programs_send_it(mask):
    name = base64.b64encode("남궁민".encode("cp949")).decode()
    content = (
        f"From: =?ks_c_5601-1987?B?{name}?= <{planted('from')}>\r\n"
        "Subject: 남궁민 고객님의 연락처를 알려 드립니다\r\n"
        'Content-Type: text/html; charset="ks_c_5601-1987"\r\n\r\n'
        "<div>남궁민&nbsp;고객님 010-4821-3307</div>\r\n"
    ).encode("cp949")
    text = opened(mask(content, "a.eml")).text
    assert "Subject: [PERSON_1] 고객님의" in text and "[PERSON_1] 고객님 [PHONE_1]" in text


def test_a_group_of_addresses_and_preformatted_text_keep_their_shape(mask):
    content = (
        f"To: Team: {planted('first')}, {planted('second')};\nContent-Type: text/html\n\n"
        "<pre>card  4539 1488\n     0343 6467\n  next</pre>"
    )
    mail = parsed(mask(content.encode(), "a.eml"))
    assert [(each.display_name, len(each.addresses)) for each in mail["To"].groups] == [("Team", 2)]
    assert mail.get_content() == "<pre>card  [CARD_NUMBER_1]\n  next</pre>"


def test_an_attachment_that_cannot_be_read_is_reported_and_emptied(mask):
    (mail := letter()).add_attachment(bytes(range(256)), "application", "zip", filename="a.7z")
    assert "attachments that cannot be read" in str(opened(mail.as_bytes()).unread)
    *_, last = parsed(mask(mail.as_bytes(), "a.eml")).iter_attachments()
    assert (last.get_filename(), last.get_content()) == ("a.7z", b"")


def test_an_encrypted_mail_is_unread():
    with pytest.raises(UnreadError, match="encrypted"):
        opened(b"Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nMIAG\n")


@pytest.mark.parametrize("name", ["a.eml", "piped.txt"])
@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_an_unchanged_mail_restores_to_the_same_bytes(encoding, name, mask, restore):
    original = letter(encoding=encoding).as_bytes()
    assert restore(mask(original, "a.eml"), name) == original


def test_a_mail_that_is_masked_twice_still_restores(mask, restore):
    twice = mask(mask(letter().as_bytes(), "a.eml"), "a.eml")
    assert parsed(restore(twice, "a.eml"))["Subject"] == "남궁민 급여 계좌"
