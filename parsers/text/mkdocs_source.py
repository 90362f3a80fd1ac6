"""A class's source block, in the text of an mkdocstrings page."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from enumcat.catalogue import forms, names
from enumcat.catalogue.findings import Declaration
from enumcat.languages.python.public import class_details, read_classes
from enumcat.parsers.common.rendering import Line

SOURCE_TITLE = re.compile(r"Source code in\b")

_NUMBERED = re.compile(r"\d++(?: |$)")
_TOKEN = re.compile(
    r"""(?P<string>[rbfu]{0,2}(?:\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"\"\"|'''(?:[^'\\]++|\\.|'(?!''))*+'''
        |"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'))
      | (?P<method>(?<!\S)(?:@\w|def\s|async\s|class\s|if\s))
      | (?P<target>(?<!\S)\w++(?::\s[\w.\[\]]++)?\s++=(?!=))
      | (?P<comment>\#) | \w++ | \S""",
    re.VERBOSE,
)
# In a comment, only this is taken for the next member: `# OLD = 1` and `# where x = 1` are not.
_AFTER_COMMENT = re.compile(r"""(?<!\#)\s(?=[A-Z]\w*+\s++=(?!=)|\"\"\"|@\w|def\s\w++\()""")


def source_block(body: list[Line], found: Declaration) -> tuple[Declaration | None, list[Line]]:
    """The class as its source shows it, and the lines around that source."""
    opening = re.compile(rf"(?:^|\d\s++|\| )(class {re.escape(names.last(found.name))}\b.*)")
    title = next(
        (index for index, line in enumerate(body) if SOURCE_TITLE.match(line.text)), len(body)
    )
    for start in range(title + 1, len(body)):
        if head := opening.search(body[start].text):
            text, end = _lines(body, start) if head[1].endswith(":") else (head[1], start + 1)
            source = _read(text, found) if end > start + 1 else _read_flattened(text, found)
            return source, body[:title] + body[end:]
        if not re.match(r"[\d@]|.*\.pyi?$", body[start].text):
            break
    return None, body


def _read(text: str, found: Declaration) -> Declaration | None:
    """The source may hold nested classes too."""
    for declaration in read_classes(text, forms.CODE, found.source):
        if declaration.name == names.last(found.name):
            return declaration
    return None


def _lines(body: list[Line], start: int) -> tuple[str, int]:
    """The source's lines, which are either numbered and maybe wrapped, or else indented."""
    numbered = bool(_NUMBERED.match(body[start].text))
    margin = body[start].indent + body[start].text.index("class")
    lines: list[str] = []
    for line in body[start:]:
        if numbered and _NUMBERED.match(line.text) and line.indent < margin:
            lines.append((" " * line.indent + line.text)[margin:])
        elif numbered and line.indent >= margin:
            lines[-1] += " " + line.text
            lines.append("")
        elif not numbered and (not lines or line.indent > margin):
            lines.append(" " * (line.indent - margin) + line.text)
        else:
            break
    return "\n".join(lines), start + len(lines)


def _read_flattened(text: str, found: Declaration) -> Declaration | None:
    """trafilatura puts the source on one line. Its statements are found up to the first method."""
    head, _, rest = text.rstrip(" |").partition(":")
    source = _read("\n    ".join([head + ":", *_statements(rest), "pass"]), found)
    hooks = []
    for hook in ("_generate_next_value_", "_value_"):
        if re.search(rf"\b{hook}\b", rest):
            hooks.append(hook)
    if source is None:
        return None
    return replace(source, details=replace(class_details(source), overrides=tuple(hooks)))


def _statements(text: str) -> Iterator[str]:
    start = index = depth = 0
    after_value = False
    while (token := _TOKEN.search(text, index)) and not (token["method"] and depth == 0):
        index = token.end()
        if token["comment"]:
            yield text[start : token.start()].strip()
            resumed = _AFTER_COMMENT.search(text, index)
            start = index = resumed.end() if resumed else len(text)
        elif depth == 0 and (token["target"] or (token["string"] and after_value)):
            yield text[start : token.start()].strip()
            start = token.start()
        depth += (token[0] in "([{") - (token[0] in ")]}")
        after_value = not token["target"] and (token[0][-1].isalnum() or token[0][-1] in "\"')]}")
    yield text[start : token.start() if token else None].strip()
