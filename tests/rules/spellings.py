"""What every input must accept and refuse, checked on the host and in the packed runtime."""

from calculators import calculate
from tests.rules.asking import refusal
from tests.rules.promises import NUMERIC, fields

FULL_WIDTH = {ord("0") + digit: ord("０") + digit for digit in range(10)}
HUGE = (100000, -100000, "100000", "9" * 200, "9" * 5000, 10**5000, 1e300, float("inf"))


def assert_same(field, spelled, plain):
    answer = calculate(field.id, field.holding(spelled))
    assert answer == calculate(field.id, field.holding(plain)), f"{field}: {spelled!r}"


def assert_refused(field, value, *said):
    error = refusal(field.id, field.holding(value))
    assert error.field == field.name, f"{field}: {error}"
    for text in ("Use ", *said):
        assert text in str(error), f"{field}: {text!r} is not in {error}"


def limits_at_both_ends(field):
    low, high = field.promise.limits
    for end, beyond in ((low, low - 1), (high, high + 1)):
        assert_same(field, str(end), end)
        if field.name in ("target", "attack_total", "defense_total") and not beyond:
            assert_refused(field, beyond)
        elif (str(field), beyond) != ("adnd.segments:roll", 0):  # A d10's 0 is its 10.
            assert_refused(field, beyond, str(high))


def number_spellings(field):
    plain = min(max(4, field.promise.limits[0]), field.promise.limits[1])
    for form in ("{}", "+{}", " {} ", "0{}", "{}.0", "{}%"):
        assert_same(field, form.format(plain), plain)
    assert_same(field, str(plain).translate(FULL_WIDTH), plain)


def numbers_refused(field):
    for text in ("4.5", "1e3", "1_0", "four", "-", "4²", "0x4", "nan"):
        assert_refused(field, text, text)
    assert_refused(field, True)


def minus_signs(field):
    for text in ("-2", "- 2", "−2", "–2", "− 2", "－２"):
        assert_same(field, text, -2)


def huge_numbers(field):
    for value in HUGE:
        assert_refused(field, value)


def hit_dice_spellings(field):
    for plain, spellings in {
        "4": (4, "4 HD", "4hd", " 04 ", "４", "4*", "4** HD"),
        "4+1": ("4 + 1", "4 1", "4d8+1", "4+1 HD", "４＋１", "4+1**"),
        "1-1": ("1 - 1", "1−1", "1–1"),
        "1/2": ("½", "1/4", "1/2 HD"),
    }.items():
        for text in spellings:
            assert_same(field, text, plain)
    for text in (
        "4+",
        "0",
        "0+1",
        "41+1",
        "-1",
        "1½",
        "1/0",
        "4+100",
        "4.5",
        "four",
        "5-12",
        "2-4",
    ):
        assert_refused(field, text, "4+1")


def strength_spellings(field):
    for text, plain in (("17", 17), ("18(79)", "18/79"), ("18/100", "18/00")):
        assert_same(field, text, plain)
    for text in ("17/50", "18/", "18/101", "18/0", "19/50", "18(79"):
        assert_refused(field, text, "18/00")


def choice_spellings(field):
    for choice in field.promise.choices:
        spaced, underscored = choice.replace("-", " "), choice.replace("-", "_")
        for text in (choice.upper(), choice.lower(), spaced.title(), underscored, f" {choice} "):
            assert_same(field, text, choice)
    assert_refused(field, "wombat", "wombat", *field.promise.choices)


def flag_spellings(field):
    for text in ("1", "true", "yes", "on", "TRUE", 1):
        assert_same(field, text, True)
    for text in ("0", "false", "no", "off", "Off", 0, False):
        assert_same(field, text, None)
    for text in ("2", "y", "maybe", -1):
        assert_refused(field, text, "yes", "off")


def list_spellings(field):
    items = ["gift", "oath-breaker"] if field.promise.choices else [4, 3]
    beside = dict(field.promise.beside)
    plain = calculate(field.id, {**beside, field.name: items})
    assert plain != calculate(field.id, beside), field
    for form in ("{},{}", "{};{}", "{} {}", " {} , {} ", "{}; {};"):
        assert calculate(field.id, {**beside, field.name: form.format(*items)}) == plain, form
    error = refusal(field.id, {**beside, field.name: f"{items[0]},wombat"})
    assert (error.field, "“wombat”" in str(error)) == (field.name, True), error


def blank_is_the_default(field):
    left_out = calculate(field.id, dict(field.promise.beside))
    for blank in ("", "  ", None, field.promise.default):
        inputs = {**dict(field.promise.beside), field.name: blank}
        assert calculate(field.id, inputs) == left_out, f"{field}: {blank!r}"


def two_hundred_characters(field):
    beside = dict(field.promise.beside)
    assert calculate(field.id, beside | {field.name: " " * 200}) == calculate(field.id, beside)
    error = refusal(field.id, beside | {field.name: "1".ljust(201)})
    assert (error.field, "200" in str(error)) == (field.name, True), error


def wrong_types(field):
    for value in ({"a": 1}, b"1", object(), [[1]]):
        assert_refused(field, value)


CHECKS = {
    limits_at_both_ends: NUMERIC,
    number_spellings: fields("number", "die", "numbers", "dice", "strength"),
    numbers_refused: NUMERIC,
    minus_signs: [field for field in NUMERIC if field.promise.limits[0] < 0],
    huge_numbers: fields(),
    hit_dice_spellings: fields("hit dice"),
    strength_spellings: fields("strength"),
    choice_spellings: fields("choice", "choices"),
    flag_spellings: fields("flag"),
    list_spellings: fields("numbers", "dice", "choices"),
    blank_is_the_default: fields(),
    # A volley's list holds a die for each of 999 attackers.
    two_hundred_characters: [field for field in fields() if field.name != "rolls"],
    wrong_types: fields(),
}
