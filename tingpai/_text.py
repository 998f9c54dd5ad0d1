"""Decode text files as people save them: UTF-8 or UTF-16 with or without a BOM, or Shift-JIS."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

from tingpai._errors import TingpaiError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 variant that a file's first bytes show, if any."""
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    even, odd = start[0:200:2].count(0), start[1:200:2].count(0)
    return None if even == odd else "utf-16-le" if odd > even else "utf-16-be"


def decode_narrow(data: bytes) -> str:
    for encoding in ("utf-8-sig", "cp932"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise TingpaiError("the text is not UTF-8, UTF-16 or Shift-JIS; save it as UTF-8")


def decode(data: bytes) -> str:
    encoding = wide_encoding(data[:200])
    return data.decode(encoding, "replace") if encoding else decode_narrow(data)


def read_lines(stream: BinaryIO, longest: int) -> Iterator[tuple[int, str | TingpaiError]]:
    """Each line that is neither blank nor a comment, as it arrives, or why it cannot be read."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    wide = wide_encoding(buffered.peek(200))
    # Latin-1 passes bytes through, so that each line can be decoded, or fail, by itself.
    text = io.TextIOWrapper(buffered, wide or "latin-1", "replace")
    number = 0
    while line := text.readline(longest):
        number += 1
        if len(line) == longest and not line.endswith("\n"):
            while (rest := text.readline(longest)) and not rest.endswith("\n"):
                pass
            yield number, TingpaiError(f"the line is longer than {longest:,} characters")
            continue
        if line.lstrip("\xef\xbb\xbf \t").startswith("#"):
            continue
        try:
            line = (line if wide else decode_narrow(line.encode("latin-1"))).strip()
        except TingpaiError as error:
            yield number, error
            continue
        if line and not line.startswith(("#", "＃")):
            yield number, line
