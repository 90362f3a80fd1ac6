"""The two wrappings of index files: compression and XML. Damage gives None, never a part."""

import zlib
from collections.abc import Iterator

from lxml import etree

from enumcat.catalogue import limits

_ANY_HEADER = 47
_STEP = 2**20


class Inflater:
    """Reads zlib, or gzip of any number of members, a bounded piece at a time."""

    def __init__(self) -> None:
        self._member = zlib.decompressobj(wbits=_ANY_HEADER)

    @property
    def is_whole(self) -> bool:
        """Whether the data so far ends where a member does."""
        return self._member.eof

    def feed(self, data: bytes) -> Iterator[bytes]:
        """The content of some more data. Raises `zlib.error` if it is damaged."""
        while True:
            if self._member.eof:
                data = data.lstrip(b"\0\r\n")  # Some servers pad the end.
                if not data:
                    return
                self._member = zlib.decompressobj(wbits=_ANY_HEADER)
            piece = self._member.decompress(data, _STEP)
            data = self._member.unused_data if self._member.eof else self._member.unconsumed_tail
            if not piece and not data:
                return
            yield piece


def inflated(data: bytes) -> bytes | None:
    """The content of a zlib or gzip stream."""
    inflater, content = Inflater(), bytearray()
    try:
        for piece in inflater.feed(data):
            content += piece
            if len(content) > limits.PAGE_BYTES:
                return None
    except zlib.error:
        return None
    if not inflater.is_whole:
        return None
    return bytes(content)


def xml_root(data: bytes) -> etree._Element | None:
    """The root of an XML document. No entity or DTD is fetched."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data.lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError):
        return None
