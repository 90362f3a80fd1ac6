"""The markup that all of Sphinx's domains share: a `<dl>` with signatures and a body."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from enumcat.parsers.common.markup import Element, has_class, prose, signature

_DOMAINS = ("c", "cpp", "py")


def kind_of(element: Element) -> tuple[str, str]:
    """An object's domain and type, such as (cpp, enum), or two empty strings for anything else."""
    if element.tag != "dl":
        return "", ""
    return _kind_by_classes(element.get("class", ""))


@lru_cache(maxsize=64)
def _kind_by_classes(attribute: str) -> tuple[str, str]:
    classes = attribute.split()
    if len(classes) > 1 and classes[0] in _DOMAINS:
        return classes[0], classes[1]
    # Before Sphinx 3, the Python domain did not name itself.
    if classes in (["class"], ["attribute"], ["method"]):
        return "py", classes[0]
    return "", ""


def signature_of(term: Element) -> str:
    """The text of a `<dt>`, without its links to itself and to the source, or a final `;`."""
    text = signature(term, _is_link).removesuffix(";")
    # A wrapped signature has its parameters in a `<dl>`, at which lxml closes the `<dt>`.
    wrapped = term.getnext() if term.tag == "dt" else None
    if wrapped is None or wrapped.tag != "dl":
        return text
    rest = takewhile(lambda part: part.tag not in ("dt", "dd"), wrapped.itersiblings())
    ending = "".join(
        (signature(part) if not _is_link(part) else "") + (part.tail or "") for part in rest
    )
    return text + signature(wrapped).rstrip(",") + ending.strip()


def children(body: Element | None) -> Iterator[Element]:
    """The objects that a body holds, but not those within them."""
    pending = [] if body is None else list(reversed(body))
    while pending:
        element = pending.pop()
        if kind_of(element)[0]:
            yield element
        elif element.tag != "p":
            pending += reversed(element)


def parent_of(element: Element) -> Element | None:
    """The object in whose body this one stands."""
    for up in element.iterancestors("dl"):
        if kind_of(up)[0]:
            return up
    return None


def description_of(body: Element | None) -> str | None:
    """A body's own prose."""
    return prose(body, _is_not_prose)


def deprecation_of(body: Element | None) -> str | None:
    """What Sphinx's `deprecated` directive, or Breathe's rendering of `@deprecated`, says."""
    if body is None:
        return None
    for part in body:
        notes = () if kind_of(part)[0] else part.iter("div", "dl")
        for note in notes:
            if has_class(note, "deprecated"):
                return prose(note)
            if note.tag == "dl" and (prose(note.find("dt")) or "").startswith("Deprecated"):
                return prose(note.find("dd")) or "deprecated"
    return None


def _is_link(element: Element) -> bool:
    classes = element.get("class", "")
    return "headerlink" in classes or "viewcode-link" in classes


def _is_a_label(paragraph: Element) -> bool:
    if (paragraph.text or "").lstrip()[:1] not in ("", "B", "V"):
        return False  # This spares reading most paragraphs twice.
    text = prose(paragraph) or ""
    return text == "Values:" or text.startswith("Bases:")


def _is_not_prose(element: Element) -> bool:
    if element.tag == "p":
        return has_class(element, "rubric") or _is_a_label(element)
    return bool(kind_of(element)[0]) or has_class(element, "autosummary")
