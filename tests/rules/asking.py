"""Short ways to ask a calculator, for tests on the host and in the packed runtime alike."""

from calculators import InputError, calculate


def inputs_from(text):
    """`"ac=5 rear"` is `{"ac": "5", "rear": "1"}`."""
    pairs = (word.partition("=") for word in text.split())
    return {name: value if equals else "1" for name, equals, value in pairs}


def values(id, text="", **inputs):
    return calculate(id, inputs_from(text) | inputs).values


def possible(odds):
    """Odds may list an impossible outcome or leave it out."""
    return {outcome: chance for outcome, chance in odds.items() if chance}


def words(id, text="", **inputs):
    """All that a player reads."""
    answer = calculate(id, inputs_from(text) | inputs)
    return "\n".join((answer.headline, *answer.notes, *answer.working))


def error_from(id, inputs):
    """The InputError, or None when there is an answer."""
    try:
        assert calculate(id, inputs).headline
    except InputError as error:
        return error
    return None


def refusal(id, inputs):
    error = error_from(id, inputs)
    assert error, f"{id} accepted {inputs}"
    return error
