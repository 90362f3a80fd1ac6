"""Files that wrap pages, told by their first bytes."""

import re

_ARCHIVES = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b", b"\xfd7zXZ\0")
_BZIP2 = re.compile(rb"BZh[1-9]1AY&SY")
_MHTML = re.compile(rb"^Content-Type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)


def is_archive(head: bytes) -> bool:
    """Whether these are the first bytes of a zip file, a tar file or a compressed file."""
    return head.startswith(_ARCHIVES) or head[257:262] == b"ustar" or bool(_BZIP2.match(head))


def unwrapped(data: bytes) -> tuple[bytes, str | None]:
    """A page and its charset: out of a browser's single-file MHTML, or else as it is."""
    if data.startswith(b"<") or not _MHTML.search(data, 0, 2048):
        return data, None
    from email import message_from_bytes

    for part in message_from_bytes(data).walk():
        body = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(body, bytes):
            return body, part.get_content_charset()
    return data, None
