"""Numbers as people read them."""

from collections.abc import Iterable
from fractions import Fraction

from calculators.core.house import mark


def number(value: int) -> str:
    return format(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def decimal(value: Fraction, places: int = 2) -> str:
    """A mean, rounded half up, without trailing zeros."""
    whole, part = divmod(int(value * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def percent(chance: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return decimal(chance * 100, 1) + "%"


def span(low: int | None, high: int | None) -> str:
    """A range of whole numbers, either end of which may be open."""
    if low is None:
        return "any" if high is None else f"{number(high)} or less"
    if high is None:
        return f"{number(low)} or more"
    if low >= high:
        return (number(int(low)) if low == high else "no roll") + mark(low, high)
    return f"{low:d}–{high:d}{mark(low, high)}" if low >= 0 else f"{number(low)} to {number(high)}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def rounds_on(later: int, figure: str = "") -> str:
    """`figure` stands for the number, where there is one."""
    return ("this round", "next round")[later] if later < 2 else f"{figure or later} rounds on"


def listed(items: Iterable[object], last: str = "and") -> str:
    texts = [str(item) for item in items]
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def quoted(text: str) -> str:
    """Someone's own text inside a message, kept short."""
    return f"“{text if len(text) <= 20 else text[:19] + '…'}”"
