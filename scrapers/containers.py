"""Files that wrap pages, told by their first bytes."""

import re

_ARCHIVES = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b", b"\xfd7zXZ\0")
_UNREAD = {
    b"!<arch>\ndebian": "a Debian package; unpack it with `dpkg -x`",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it with `tar --zstd -xf` or `unzstd`",
    b"\xed\xab\xee\xdb": "an RPM package; unpack it with `rpm2archive`",
    b"7z\xbc\xaf": "a 7-Zip archive; unpack it with `7z x`",
}
_BZIP2 = re.compile(rb"BZh[1-9]1AY&SY")
_MHTML = re.compile(rb"^Content-Type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)


def is_archive(head: bytes) -> bool:
    """Whether these are the first bytes of a zip file, a tar file or a compressed file."""
    return head.startswith((*_ARCHIVES, *_UNREAD)) or is_tar(head) or bool(_BZIP2.match(head))


def is_tar(head: bytes) -> bool:
    """Whether these are the first bytes of a tar file. The oldest kind has no magic number."""
    if b"\0" not in head[:512]:  # Plain text need not wait for the import.
        return False
    import tarfile

    try:
        tarfile.TarInfo.frombuf(head[: tarfile.BLOCKSIZE], "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def unread_kind(head: bytes) -> str | None:
    """For an archive that enumcat cannot open: what it is, and how to unpack it."""
    for magic, kind in _UNREAD.items():
        if head.startswith(magic):
            return kind
    return None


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
