import pytest


@pytest.mark.parametrize(
    ("marked", "labels"),
    [
        ("41\t⟦1047712093⟧\t완료\n42\t⟦1088204416⟧\t부재", {"PHONE"}),
        ("⟦은소희⟧, ⟦48210394801017⟧\n⟦편재원⟧, ⟦7712039481⟧", {"PERSON", "ACCOUNT_NUMBER"}),
        ("Task\tOwner\nMigrate DB\t⟦Priya⟧\nFix login\t⟦Mark⟧\nAudit\t⟦Oksana⟧", {"PERSON"}),
        ("| 업무 | 담당 |\n|---|---|\n| 정산 | ⟦민수⟧ |\n| 발주 | ⟦하늘⟧ |", {"PERSON"}),
        ("⟦Ida Thorsen⟧\t⟦34⟧\t72000\n⟦Raj Pillai⟧\t⟦51⟧\t158000", {"PERSON", "AGE"}),
        ("⟦1047712093⟧\n⟦1088204416⟧\n⟦1023917745⟧", {"PHONE"}),
        (
            "⟦문채린⟧\t⟦1047712093⟧\t3200000\n⟦배도윤⟧\t⟦1088204416⟧\t2950000",
            {"PERSON", "PHONE"},
        ),
        (
            "⟦문채린⟧,⟦620748454207⟧,4920000\n⟦배도윤⟧,⟦58210294817⟧,5320000\n"
            "⟦석하람⟧,⟦77120394811032⟧,2570000",
            {"PERSON", "ACCOUNT_NUMBER"},
        ),
        ("국민\t⟦94320100284417⟧\n신한\t⟦58210294817⟧\n농협\t⟦7712039481⟧", {"ACCOUNT_NUMBER"}),
        (
            "⟦Ida Thorsen⟧\t⟦1984-02-11⟧\t72000\n⟦Raj Pillai⟧\t⟦1996-07-30⟧\t158000\n"
            "⟦Mo Delacroix⟧\t⟦1969-12-03⟧\t91000",
            {"PERSON", "BIRTH_DATE"},
        ),
        (
            "full name,paid to\n⟦Ida Thorsen⟧,⟦620748454207⟧\n⟦Raj Pillai⟧,⟦58210294817⟧",
            {"PERSON", "ACCOUNT_NUMBER"},
        ),
    ],
)
def test_cells_together_tell_their_kind(check, marked, labels):
    assert {span.label for span in check(marked).spans} == labels


@pytest.mark.parametrize(
    "text",
    [
        "월\t매출\t누적\n1월\t1048213307\t1048213307\n2월\t1092837741\t2141051048",
        "country,population\nIndia,1428627663\nBrazil,216422446\nChile,19629590",
        "1735689600\t200\t/api/orders\n1735689612\t500\t/api/orders\n1735689655\t200\t/healthz",
        "Task\tOwner\nMigrate DB\tPlatform\nFix login\tSecurity\nAudit\tFinance",
        "업무,담당\n정산,재무\n발주,영업\n채용,인사팀",
        "order_id,qty\n202503140001827,2\n202503140001828,1\n202503140001829,5",
        "Account\tName\tDebit\n4000\tSales Revenue\t120400\n5100\tOffice Supplies\t3200",
    ],
)
def test_a_column_of_amounts_is_left_alone(check, text):
    assert check(text).route == "send"


def test_a_stray_value_among_amounts_is_found(check):
    check("item,amount\ndesk,120400\nchair,⟦4539148803436467⟧\nrug,⟦901023-1234567⟧")


def test_row_numbers_are_no_ages(check):
    check('[{"번호": "1", "성명": "⟦문채린⟧"}, {"번호": "2", "성명": "⟦배도윤⟧"}]')
    check('{"성명": {"27": "⟦문채린⟧", "35": "⟦배도윤⟧", "41": "⟦석하람⟧"}}')
