"""Which file an `#include` means, with no search path to go by."""

import posixpath
from collections.abc import Iterable
from functools import cache


class IncludeIndex:
    """The paths of all files at hand."""

    def __init__(self, paths: Iterable[tuple[str, str]]) -> None:
        """Each file comes as the id that it goes by, and its path."""
        self._paths = dict(paths)
        self.find = cache(self._find)
        self._by_name: dict[str, list[str]] = {}
        for file, path in self._paths.items():
            self._by_name.setdefault(posixpath.basename(path), []).append(file)

    def _find(self, target: str, includer: str) -> str | None:
        """The file that fits best, or None if none does, or several do equally."""
        wanted = posixpath.normpath(target.strip('"<> '))
        folder = posixpath.dirname(self._paths.get(includer, ""))
        beside = posixpath.normpath(posixpath.join(folder, wanted))
        # A quoted name is looked for beside the includer first, and any other from the root.
        exact = (beside, wanted) if target.startswith('"') else (wanted, beside)
        ranked = []
        for file in self._by_name.get(posixpath.basename(wanted), ()):
            path = self._paths[file]
            if file != includer and (path in exact or _share_tail(path, wanted)):
                nearness = len(posixpath.commonprefix([file, includer]))
                ranked.append(([path == each for each in exact], nearness, file))
        ranked.sort(reverse=True)
        if not ranked or (len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]):
            return None
        return ranked[0][2]


def _share_tail(path: str, wanted: str) -> bool:
    """A listing's path may be shorter than the one by which it is included."""
    return f"/{path}".endswith(f"/{wanted.lstrip('./')}") or wanted.endswith(f"/{path}")
