"""The seeded properties of the page's replies, over every calculator."""

import pytest

from tests.view.properties import PROPERTIES


@pytest.mark.parametrize(("check", "id"), PROPERTIES)
def test_property(check, id):
    check(id, 40)
