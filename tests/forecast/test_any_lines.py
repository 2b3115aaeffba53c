"""Whatever is pasted gives a sound answer, or a refusal that names the side."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import InputError, calculate

PIECES = """Orc|{odds}|<b>|3 |2d4 |0 |AC 6|AC 15|AC -20|HD 1|HD 1/2|HD 2+1|hp 4|hp 1, 2|hp 1d4|F0|MU3|Str 3
Dex 9|THAC0 10|bonus +3|D 1-6|D 0|#AT 2|bow 1d6|sword 1d4-9|poison|;|(|)|½|\u202e|\0|.""".replace(
    "\n", "|"
).split("|")
LINE = st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join)
WHOLE = st.tuples(LINE, LINE).map(lambda ends: " AC 8 HD 1 D 1-6 ".join(ends))


@pytest.mark.parametrize("id", ["odnd.forecast", "adnd.forecast"])
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    field=st.sampled_from(["party", "foes"]),
    lines=st.lists(WHOLE | WHOLE | LINE | st.text(max_size=9), min_size=1, max_size=2),
    morale=st.booleans(),
)
def test_any_lines(id, field, lines, morale):
    try:
        values = calculate(id, {field: "\n".join(lines), "fights": 100, "morale": morale}).values
    except InputError as error:
        refused = error
    else:
        assert sum(values["odds"].values()) == 1
        assert 1 <= values["mean_rounds"] <= 100
        return
    assert (refused.field, str(refused).partition(":")[0]) == (field, field.capitalize())
