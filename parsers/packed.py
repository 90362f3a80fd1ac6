"""The two wrappings of index files: compression and XML. Damage gives None, never a part."""

import zlib

from lxml import etree

from enumcat.catalogue import limits


def inflated(data: bytes) -> bytes | None:
    """The content of a zlib or gzip stream."""
    inflater = zlib.decompressobj(wbits=47)
    try:
        text = inflater.decompress(data, limits.PAGE_BYTES)
    except zlib.error:
        return None
    return text if inflater.eof else None


def xml_root(data: bytes) -> etree._Element | None:
    """The root of an XML document. No entity or DTD is fetched."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        return etree.fromstring(data.lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError):
        return None
