"""lz-string Base64, with a limit on what it may unpack to."""

import re
import string

from lzstring import LZString  # type: ignore[import-untyped]

from deduce.core.errors import MAX_PUZZLE_BYTES, InputError, quoted

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {ord(letter): f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_END = 2


def compress(text: str) -> str:
    return str(LZString.compressToBase64(text))


def decompress(data: str) -> str:
    """The text packed at the start of `data`. Whatever follows it is ignored."""
    data = re.split(r"[^A-Za-z0-9+/]", data.replace(" ", "+"), maxsplit=1)[0]
    # The library reads one letter past the end, which the padding of a link does not always give.
    text = str(LZString.decompressFromBase64(data[: _measure(data)] + "AA"))
    try:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError:
        raise InputError(f"the link is damaged: it unpacks to {quoted(text)}") from None


def _measure(data: str) -> int:
    """How many letters the packed text takes up. Refuses a damaged one, or a bomb.

    The library cannot be told to stop, and a few kilobytes can unpack to gigabytes. So this walks
    through the codes first, keeping only the length of each dictionary entry.
    """
    bits, at = data.translate(_BITS), 0
    lengths, previous, total = [0, 0, 0], 0, 0
    while True:
        size = len(lengths).bit_length()
        if at + size > len(bits):
            raise InputError("the link is truncated or damaged; copy all of it")
        code, at = int(bits[at : at + size][::-1], 2), at + size
        if code == _END:
            return -(-at // 6)
        if code < _END:
            code, at = len(lengths), at + (16 if code else 8)
            lengths.append(1)
        elif code > len(lengths) or not previous:
            raise InputError("the link is damaged: it cannot be decompressed")
        if previous:
            lengths.append(previous + 1)
        previous = lengths[code]
        total += previous
        if total > MAX_PUZZLE_BYTES:
            limit = MAX_PUZZLE_BYTES / 1_000_000
            raise InputError(f"too large once decompressed: the limit is {limit:g} MB")
