"""The plug-in that each of these languages is."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

import tree_sitter

from enumcat.catalogue import names
from enumcat.catalogue.findings import Declaration, Finding
from enumcat.catalogue.forms import Role
from enumcat.languages.protocol import Code, Language, Resolver
from enumcat.languages.registry import by_suffix
from enumcat.languages.treesitter.reading import TreeReader
from enumcat.languages.treesitter.values import TreeResolver

_WORD = re.compile(r"\w++")


class TreeLanguage(Language):
    """A grammar, with a reader and a resolver."""

    reader: ClassVar[type[TreeReader]]
    values: ClassVar[type[TreeResolver]]
    definition = re.compile(r"\b(?:enum|struct|type|class|interface|const|fn)\s++(\w++)")
    """Finds the names that a file may define, without parsing it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def grammar(self, path: str) -> object:
        """The grammar for a file, or for a block of code if the path is empty."""
        raise NotImplementedError

    def read(self, code: Code) -> Iterator[Finding]:
        # In a generator's prose, code in another language is only an illustration.
        if code.form.role is not Role.EXAMPLE:
            yield from self.reader(code, self.name, self._parser(code.path or "")).findings()

    def resolver(self, findings: Sequence[Finding]) -> Resolver:
        return self.values(self.name, self._parser(""), findings)

    def supply(self, files: Sequence[Code], enums: Sequence[Declaration]) -> Iterator[Finding]:
        """The files that define a type of an enum's name, and then what their values name."""
        homes: dict[str, list[Code]] = {}
        for file in files:
            if by_suffix((file.path or "").rpartition(".")[2]) == self.name:
                for name in set(self.definition.findall(file.text)):
                    homes.setdefault(name, []).append(file)
        pending = [names.last(enum.name) for enum in enums]
        read = set()
        while pending:
            for file in homes.pop(pending.pop(), ()):
                if file.file not in read:
                    read.add(file.file)
                    findings = list(self.read(file))
                    pending += _names_used(findings)
                    yield from findings

    def _parser(self, path: str) -> tree_sitter.Parser:
        return tree_sitter.Parser(tree_sitter.Language(self.grammar(path)))


def _names_used(findings: Sequence[Finding]) -> Iterator[str]:
    for finding in findings:
        if isinstance(finding, Declaration):
            for entry in finding.entries:
                yield from _WORD.findall(entry.expression or "")
