"""Findings as SARIF 2.1.0, which code scanning reads."""

import json
from collections.abc import Iterable
from pathlib import PurePath
from urllib.parse import quote

from enumcat.bindings.model import Finding
from enumcat.changes.model import FINDING_KINDS

_LEVELS = {"breaking": "error", "risky": "warning"}


def sarif(findings: Iterable[tuple[Finding, str]]) -> str:
    """A log of some findings, each with its message."""
    rules = [{"id": kind} for kind in FINDING_KINDS]
    run = {
        "tool": {"driver": {"name": "enumcat", "rules": rules}},
        "results": [_result(finding, message) for finding, message in findings],
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _result(finding: Finding, message: str) -> dict[str, object]:
    path = PurePath(finding.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": max(finding.line, 1)}}
    result: dict[str, object] = {
        "ruleId": finding.kind,
        "level": _LEVELS.get(finding.severity, "note"),
        # A viewer would make a link of `[text](target)`.
        "message": {"text": message.replace("[", "\\[").replace("]", "\\]")},
        "locations": [{"physicalLocation": place}],
    }
    if finding.accepted:
        result["suppressions"] = [{"kind": "external", "justification": finding.accepted}]
    return result
