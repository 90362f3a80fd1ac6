"""Bytes to text, for pages that declare no encoding, or the wrong one."""

import codecs
import re

_DECLARED = re.compile(rb"""(?:charset|encoding)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
# Browsers read these labels as the supersets that real pages are written in.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "ascii": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
}
# For each legacy encoding, one whose two-byte range ends where everyday characters end.
_EVERYDAY = {"gb18030": ("gb2312", b"\xd7\xfe"), "cp932": ("shift_jis", b"\x98\x72")}
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def ascii_compatible(data: bytes) -> bytes:
    """The bytes without a BOM, and in UTF-8 if they were wide, so that they can be scanned."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding, "replace").encode()
    head = data[:512]
    if b"\0" in head and len(data) % 2 == 0:
        for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
            if head[high::2].count(0) > len(head) // 4 and 0 not in head[low::2]:
                return data.decode(encoding, "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def decode(data: bytes, charset: str | None = None) -> str:
    """The text of a page, by the likeliest encoding if need be."""
    text = decode_as_declared(data, charset)
    return _guessed(data) if text is None else text


def decode_as_declared(data: bytes, charset: str | None) -> str | None:
    """Valid UTF-8 outranks any label, since saving a page keeps a stale one."""
    declared = _DECLARED.search(data, 0, 2048)
    labels = filter(None, ("utf-8", charset, declared[1].decode() if declared else None))
    return next((text for label in labels if (text := _strictly(data, label)) is not None), None)


def _guessed(data: bytes) -> str:
    lenient = data.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    if sum(map(len, _NON_ASCII.findall(lenient))) > 4 * damaged:
        return lenient  # UTF-8 with a few stray bytes.
    readings = {name: text for name in _EVERYDAY if (text := _strictly(data, name)) is not None}
    best = max(readings, key=lambda name: _plausibility(readings[name], name), default=None)
    western = _strictly(data, "cp1252")
    if best and (western is None or _plausibility(readings[best], best) > 0.5):
        return readings[best]
    return western or data.decode("cp1252", "replace")


def _strictly(data: bytes, label: str) -> str | None:
    try:
        name = codecs.lookup(label).name
        wide = name.startswith(("utf-16", "utf-32", "utf-7")) or "escape" in name
        return None if wide else data.decode(_SUPERSETS.get(name, name))
    except (LookupError, ValueError):
        return None


def _plausibility(text: str, encoding: str) -> float:
    """The share of non-ASCII characters that a writer in this encoding would use.

    Western text read this way gives rare characters, or lone ones in the middle of a word.
    """
    narrow, last_common = _EVERYDAY[encoding]
    good = total = 0
    for run in _NON_ASCII.finditer(text, 0, 2**20):
        around = text[max(run.start() - 1, 0) : run.start()] + text[run.end() : run.end() + 1]
        total += len(run[0])
        for character in run[0]:
            code = character.encode(narrow, "ignore")
            common = (len(code) == 2 and code <= last_common) or character < "\u0100"
            in_word = len(run[0]) == 1 and character > "\u3040" and re.search("[A-Za-z]", around)
            good += common and not in_word
    return good / max(total, 1)
