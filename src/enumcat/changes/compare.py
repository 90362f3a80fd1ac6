"""Two catalogues to their diff."""

from collections.abc import Iterator
from itertools import starmap

from enumcat.catalogue import names
from enumcat.catalogue.model import Catalogue, Notice
from enumcat.changes.members import compare_enums, compared_by_assumption, uncompared
from enumcat.changes.model import SEVERITIES, Change, Diff, Side, is_settled
from enumcat.changes.pairing import pair_enums
from enumcat.changes.policy import Policy, judge


def compare(
    old: Catalogue, new: Catalogue, policy: Policy, labels: tuple[str, str] = ("old", "new")
) -> Diff:
    """Every change that the policy shows. `labels` name a catalogue that does not name itself."""
    pairs = pair_enums(old.enums, new.enums)
    found = [change for before, after in pairs for change in compare_enums(before, after)]
    changes, warnings = judge(found, policy, new.release)
    shown = [
        (before, after)
        for before, after in pairs
        if before and after and policy.shows([names.path_of(before), names.path_of(after)])
    ]
    return Diff(
        old=_side(old, labels[0]),
        new=_side(new, labels[1]),
        changes=tuple(sorted(changes, key=_worst_first)),
        uncompared=sum(starmap(uncompared, shown)),
        assumed=sum(starmap(compared_by_assumption, shown)),
        warnings=(*warnings, *_idle_globs(policy, old, new)),
    )


def _side(catalogue: Catalogue, label: str) -> Side:
    own = (
        "@".join(filter(None, (catalogue.library, catalogue.release)))
        if catalogue.release
        else label
    )
    members = sum(len(enum.members) for enum in catalogue.enums)
    return Side(catalogue.library, catalogue.release, own, len(catalogue.enums), members)


def _worst_first(change: Change) -> tuple[int, bool, str]:
    title = names.title(change.enum, change.scope)
    return SEVERITIES.index(change.severity), is_settled(change), title


def _idle_globs(policy: Policy, old: Catalogue, new: Catalogue) -> Iterator[Notice]:
    """A misspelt `watch` or `--only` would let every change pass."""
    enums = (*old.enums, *new.enums)
    for rule, globs in (("watch", policy.watch or ()), ("--only", policy.only)):
        for glob in globs:
            paths = (
                (*names.path_of(enum), *tail)
                for enum in enums
                for tail in ((), *((member.name,) for member in enum.members))
            )
            if not any(names.matches(glob, path) for path in paths):
                hint = names.did_you_mean(glob, (enum.name for enum in enums if enum.name))
                yield Notice("unmatched-rule", None, f'{rule} "{glob}" matches nothing{hint}')
