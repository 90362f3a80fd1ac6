"""Bytes to text."""

from w3lib.encoding import html_to_unicode


def decode(data: bytes, charset: str | None = None) -> str:
    """The text as a browser would read it. `charset` is what a header says, if any."""
    return html_to_unicode(charset and f"text/html; charset={charset}", data)[1]
