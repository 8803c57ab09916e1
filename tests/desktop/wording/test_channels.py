import pytest

from guard.certificate.wording import LANGUAGES, wording
from guard.core.channel import Channel
from guard.ui.desktop.wording.log import Words


def test_every_channel_has_a_name_on_screen():
    assert Words().words["channels"].keys() == set(Channel)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_channel_has_a_name_in_the_report(language):
    assert wording(language)["channels"].keys() == set(Channel)
