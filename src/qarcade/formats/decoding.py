"""From a file's bytes to plain text."""

import re
import unicodedata
from pathlib import Path

from qarcade.errors import InputError

MEGABYTE = 2**20
MOST_MEGABYTES = 32
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "cp1254"]
ANY_NOISE = 100  # a maze is nearly all symbols, which the usual threshold would take for noise

BYTE_ORDER_MARK = "\ufeff"
CODE_FENCE = re.compile(r"(?m)^```\w*$")
TYPOGRAPHY = str.maketrans(
    {
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{ZERO WIDTH SPACE}": None,
        "\N{SUBSTITUTE}": None,  # ends a file on DOS
        BYTE_ORDER_MARK: None,
    }
)


def read_text(path: Path) -> str:
    """The text of a file, in whichever encoding it was saved."""
    from charset_normalizer import from_bytes

    megabytes = path.stat().st_size / MEGABYTE
    if megabytes > MOST_MEGABYTES:
        raise InputError(f"The file is {megabytes:.0f} MB, and the limit is {MOST_MEGABYTES} MB.")
    decoded = from_bytes(path.read_bytes(), threshold=ANY_NOISE, cp_isolation=ENCODINGS).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError("This is not a text file. Save it as plain text or CSV.")
    return str(decoded)


def with_unix_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip(BYTE_ORDER_MARK)


def without_typography(text: str) -> str:
    """With what word processors and chat windows do to text undone."""
    text = unicodedata.normalize("NFKC", text).translate(TYPOGRAPHY)
    if "```" in text:  # much quicker than the pattern, on a big file
        text = CODE_FENCE.sub("", text)
    return text
