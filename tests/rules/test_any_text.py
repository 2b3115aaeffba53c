"""Whatever is typed, into whichever input, gives an answer or an InputError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.promises import IDS, INPUTS
from tests.rules.properties import check_any_text

TEXT = st.text() | st.text("0123456789+-−/.,; %()dHD½{}", max_size=8)
VALUE = TEXT | st.integers() | st.booleans() | st.floats() | st.none()


@pytest.mark.parametrize("id", IDS)
@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(data=st.data(), value=VALUE | st.lists(VALUE, max_size=4))
def test_any_value(id, data, value):
    name = data.draw(st.sampled_from(list(INPUTS[id])))
    check_any_text(id, dict(INPUTS[id][name].beside) | {name: value}, name)
