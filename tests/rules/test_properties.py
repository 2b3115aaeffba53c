"""The seeded properties, over every calculator."""

import pytest

from tests.rules.properties import PROPERTIES


@pytest.mark.parametrize(("check", "id"), PROPERTIES)
def test_property(check, id):
    check(id, 60)
