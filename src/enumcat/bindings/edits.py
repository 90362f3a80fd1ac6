"""The user's files as fixes leave them, until they are written or shown as a patch."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from enumcat.bindings.files import Binding, read_binding
from enumcat.catalogue.files import write_atomically

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Edits:
    """Reads each file once, so that one library's fixes build on another's."""

    def __init__(self) -> None:
        self._originals: dict[str, Binding] = {}
        self._edited: dict[str, Binding] = {}

    def read(self, name: str) -> Binding:
        """A file with its fixes so far."""
        if name not in self._originals:
            self._originals[name] = read_binding(name)
        return self._edited.get(name, self._originals[name])

    def keep(self, binding: Binding) -> None:
        """Take a new version of a file."""
        if binding.text != self._originals[binding.name].text:
            self._edited[binding.name] = binding

    def write(self) -> None:
        """Write the edited files. All are then read anew, since one may import another."""
        for name, binding in self._edited.items():
            write_atomically(Path(name), binding.data)
        if self._edited:
            self._originals, self._edited = {}, {}

    def patch(self) -> str:
        """The edits as a unified diff, which `git apply` and `patch -p1` take."""
        return "".join(line for name in self._edited for line in self._patch_of(name))

    def _patch_of(self, name: str) -> Iterator[str]:
        old, new = (_LINE.findall(side[name].text) for side in (self._originals, self._edited))
        path = Path(os.path.relpath(name)).as_posix()
        for line in difflib.unified_diff(old, new, f"a/{path}", f"b/{path}"):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
