import pytest

from guard.core.finding import Finding
from guard.detect.context import Context
from guard.detect.model_edges import refine
from training.markup import join, parse

DIGEST = "5f0e" * 10


@pytest.mark.parametrize(
    ("guess", "value"),
    [
        ("ask ⟦PERSON:Mari⟧sol", "Marisol"),
        ("⟦PERSON:Dr.⟧ Who", None),
        ("pw x⟦PASSWORD:9!kq⟧7# ok", "x9!kq7#"),
        ("pw ⟦PASSWORD:${DB_PASS}⟧", None),
        ("⟦ADDRESS:가경로 58(가경동⟧)", "가경로 58(가경동)"),
        ("I am ⟦AGE:39⟧.", "39"),
        ("열이 ⟦AGE:39⟧.5도", None),
        ("키 ⟦AGE:176⟧", None),
        ("⟦ADDRESS:서울역⟧에서", None),
        ("⟦IPADDRESS:127.0.0.1:9000⟧", None),
        ("⟦IPADDRESS:10.2.3.4⟧", "10.2.3.4"),
        (f"my token is ⟦API_KEY:{DIGEST}⟧", DIGEST),
        (f"fixed in ⟦API_KEY:{DIGEST}⟧", None),
        ("<⟦EMAIL:noreply⟧@nuri.io>", None),
        ("font ⟦PASSWORD:Gothic-Bold⟧", None),
        ("wifi pw ⟦PASSWORD:Gothic-Bold⟧", "Gothic-Bold"),
        ("see /usr/share/⟦USER_ID:fonts⟧", None),
        ("⟦PERSON:하나⟧ 123-910284-33107", None),
        ("⟦PERSON:하나⟧ 010-4821-3307", "하나"),
        ("⟦OTP:2720⟧번 문의", None),
        ("문자로 온 건 ⟦OTP:2720⟧번이에요", "2720"),
        ("wages ⟦SSN:48210.55⟧", None),
        ("[⟦PERSON:PERSON⟧_1]", None),
    ],
)
def test_a_guess_is_made_whole_or_dropped(guess, value):
    text, [(start, end, label)] = join(parse(guess))
    refined = refine(text, Finding(start, end, label, 0.9, "tagger", ""), Context(text))
    assert (refined and text[refined.start : refined.end]) == value


def refined(guess, score=0.95):
    text, [(start, end, label)] = join(parse(guess))
    return refine(text, Finding(start, end, label, score, "tagger", ""), Context(text))


UUID = "3f2b8c1e-7a40-4b6f-9d21-5e8f0a7b6c43"
BASE64 = "kQ7" * 28 + "xA=="


@pytest.mark.parametrize(
    ("dropped", "kept"),
    [
        ("pw ⟦PASSWORD:<your-password>⟧", "pw ⟦PASSWORD:your_mom_87⟧"),
        ("pw ⟦PASSWORD:xxxxxxxx⟧", "pw ⟦PASSWORD:Maxxxx99⟧"),
        ("pw ⟦PASSWORD:/run/secrets/db⟧", "pw ⟦PASSWORD:r4n/secrets⟧"),
        ("pw ⟦PASSWORD:config.db.pass⟧", "my pw is ⟦PASSWORD:green.tea⟧"),
        ("비번 ⟦PASSWORD:재설정⟧", "비번 ⟦PASSWORD:사랑해1004⟧"),
        (f"key commit ⟦API_KEY:{DIGEST}⟧", f"commit the key ⟦API_KEY:{DIGEST}⟧"),
        (f"auth session_id: ⟦API_KEY:{UUID}⟧", f"auth token: ⟦API_KEY:{UUID}⟧"),
        (f"sha512-⟦CI:{BASE64}⟧", f"ci ⟦CI:{BASE64}⟧"),
        (f"public key: ⟦API_KEY:{BASE64}⟧", f"private key: ⟦API_KEY:{BASE64}⟧"),
        ("pass ⟦PASSWORD:^7.1.1⟧", "pass ⟦PASSWORD:^7.1.1x⟧"),
        ("⟦ACCOUNT_NUMBER:1,204,817⟧", "⟦ACCOUNT_NUMBER:1204817⟧"),
        ("⟦ACCOUNT_NUMBER:2024-03-15⟧", "⟦ACCOUNT_NUMBER:2024-03-1577⟧"),
        ("⟦PHONE:010-0000-0000⟧", "⟦PHONE:010-0000-0007⟧"),
        ("⟦PASSPORT:M1234⟧", "⟦PASSPORT:M12345⟧"),
        ("rows = [⟦CVC:395⟧, 2]", "cvv = [⟦CVC:395⟧, 2]"),
        ("driver ⟦IPADDRESS:31.0.15.46⟧", "driver host ⟦IPADDRESS:31.0.15.46⟧"),
        ("Chrome/⟦IPADDRESS:120.0.6.1⟧", "worker/⟦IPADDRESS:10.86.169.21⟧"),
        ("⟦EMAIL:git@github.com⟧", "⟦EMAIL:birgit@github.com⟧"),
        ("⟦EMAIL:zlib@openssh.com⟧", "⟦EMAIL:damien@openssh.com⟧"),
        ("⟦URL:https://r.local/a-1.0.0.tgz⟧", "⟦URL:https://r.local/u/48213⟧"),
        ("as ⟦USER_ID:postgres⟧", "as ⟦USER_ID:postgres1987⟧"),
        ("⟦PERSON:Crohn⟧ disease", "⟦PERSON:Minji⟧'s disease"),
        ("Explain ⟦PERSON:Stevens-Johnson⟧", "Ms. ⟦PERSON:Stevens-Johnson⟧"),
        ("⟦PERSON:darwin⟧", "⟦PERSON:Darwin⟧"),
        ("⟦PERSON:하하⟧ 그래", "⟦PERSON:하하⟧님 그래"),
        ("⟦CVC:217⟧", "cvc ⟦CVC:217⟧"),
        ("thanks ⟦PERSON:j⟧", "thanks ⟦PERSON:J⟧"),
        ("⟦PERSON:쿠싱⟧ 증후군", "⟦PERSON:김소연⟧ 증후군"),
        ("⟦AGE:42⟧", "⟦AGE:42⟧세"),
        ("⟦BIRTH_DATE:12⟧", "⟦BIRTH_DATE:12/3⟧"),
        ("⟦EMPLOYER:3⟧", "⟦EMPLOYER:3M⟧"),
    ],
)
def test_a_filter_keeps_a_real_value_that_resembles_what_it_drops(dropped, kept):
    assert refined(dropped) is None
    assert refined(kept)


@pytest.mark.parametrize(
    "guess", ["order ⟦ACCOUNT_NUMBER:4821-33071⟧", "x = f(⟦PASSWORD:kq7#Tulip9⟧)"]
)
def test_the_words_around_a_sure_guess_only_doubt_it(guess):
    assert refined(guess).is_doubted
    assert refined(guess, score=0.6) is None


def test_a_sure_guess_in_code_blocks_after_its_name():
    assert not refined("x = f(secret, ⟦PASSWORD:kq7#Tulip9⟧)").is_doubted


def test_a_stock_name_is_public_only_in_its_stock_setting():
    assert refined("⟦PERSON:Alice⟧ encrypts it").public_figure == 1
    assert refined("⟦PERSON:Alice⟧ is off sick").public_figure == 0


@pytest.mark.parametrize(
    ("value", "chance", "label"),
    [
        ("Sandra Sell", 0.3, "PERSON"),
        ("Sandra Sell", 0.05, "ORGANIZATION"),
        ("Quick Sell", 0.3, "ORGANIZATION"),
    ],
)
def test_a_company_that_was_nearly_a_person_is_one_after_a_given_name(value, chance, label):
    chances = {"ORGANIZATION": 1 - chance, "PERSON": chance}
    guess = Finding(0, len(value), "ORGANIZATION", 1 - chance, "tagger", "", chances)
    assert refine(value, guess, Context(value)).label == label
