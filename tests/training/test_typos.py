import random

import pytest

from training.markup import join, parse
from training.typos import misspelt


@pytest.mark.parametrize(
    "line",
    [
        "Please forward these figures to ⟦PERSON:Marisol Vance⟧ before Thursday morning",
        "어제 ⟦PERSON:예원⟧이한테 얘기했는데 괜찮다고 했어요",
    ],
)
def test_only_unmarked_words_are_misspelt(line):
    segments = parse(line)
    drawn = [misspelt(segments, random.Random(seed)) for seed in range(60)]
    assert {each[1] for each in drawn} == {segments[1]}
    texts = {join(each)[0] for each in drawn}
    assert len(texts) > 5
    assert not any("\u1100" <= x <= "\u11ff" for text in texts for x in text)  # no loose jamo
