"""Numbers and counts, as the window and the commands word them."""

# From which size a number is shortened, what it is divided by, and the letter that says so.
_PREFIXES = ((1e12, 1e12, "T"), (1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e4, 1e3, "k"))
_TOO_LARGE_FOR_A_PREFIX = 1e15


def brief(value: float) -> str:
    """A number in few characters: 0.123, 1234, 12.3k, 1.23M."""
    size = abs(value)
    for smallest, divisor, letter in _PREFIXES:
        if smallest <= size < _TOO_LARGE_FOR_A_PREFIX:
            return f"{value / divisor:.3g}{letter}"
    if 1000 <= size < 1e4:
        return f"{value:.0f}"
    return f"{value + 0.0:.3g}"  # adding zero turns -0 into 0


def to_digits(value: float, digits: int) -> str:
    """With that many significant digits; but a large number is written out, as 164,010 and not 1.6401e+05."""
    if 10**digits - 0.5 <= abs(value) < _TOO_LARGE_FOR_A_PREFIX:
        return f"{value:,.0f}"
    return f"{value:.{digits}g}"


def share_in_words(share: float) -> str:
    """A percentage that is 0% or 100% only if the share is."""
    percent = 100 * share
    if 99.95 <= percent < 100 - 1e-7:
        return "over 99.9%"
    if 0 < percent < 0.001:
        return "under 0.001%"
    return f"{percent:.3g}%"


def plural(count: float, noun: str) -> str:
    """The noun alone, with an s unless there is one of it."""
    if count == 1:
        return noun
    return noun + "s"


def counted(count: int, noun: str) -> str:
    """A count and its noun: 1 move, 1,200 moves."""
    return f"{count:,} {plural(count, noun)}"
