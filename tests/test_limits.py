"""Each limit gives its answer, in a process with 2 GiB. The timeout only catches a hang."""

import gzip
import json
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import enumcat
from enumcat.catalogue import limits
from support import ENUMCAT, codes, values, write_files


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))

    limit = cap if sys.platform == "linux" else None
    return subprocess.run(
        [*ENUMCAT, *arguments], capture_output=True, text=True, preexec_fn=limit, timeout=120
    )


def big_file(path):
    with path.open("wb") as file:
        file.truncate(3 * 2**30)


def big_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("page.html", b" " * (limits.PAGE_BYTES + 1))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (big_file, "32 MiB"),
        (big_zip, "32 MiB"),
        (lambda path: path.write_bytes(gzip.compress(bytes(2**26), 1) * 48), "32 MiB"),
        (
            lambda path: path.write_text("<html>" + "<div>" * 2050 + "<pre>enum E { A };</pre>"),
            "2,000",
        ),
        (
            lambda path: path.write_text("<html>" + "<div>" * 100_000 + "<pre>enum E { A };</pre>"),
            "2,000",
        ),
    ],
    ids=["file", "zip", "gzip", "just too deep", "far too deep"],
)
def test_past_a_limit_is_refused_by_name(make, limit):
    make(Path("input"))
    done = capped("extract", "input")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert limit in done.stderr


@pytest.mark.parametrize(("name", "value"), [("SOURCE_PAGES", 2), ("SOURCE_BYTES", 20)])
@pytest.mark.parametrize("location", ["d", "d.zip"])
def test_a_source_has_limits_too(tmp_path, monkeypatch, name, value, location):
    write_files(tmp_path, {f"d/{n}.txt": "enum E { A };" for n in range(3)})
    zipfile.main(["-c", "d.zip", "d"])
    monkeypatch.setattr(limits, name, value)
    with pytest.raises(enumcat.InputError, match="the limit"):
        enumcat.extract(location)


def test_in_a_folder_a_page_past_a_limit_costs_only_itself(tmp_path):
    write_files(
        tmp_path,
        {"d/good.txt": "enum E { A };", "d/deep.html": "<html><pre>enum</pre>" + "<b>" * 3000},
    )
    big_file(tmp_path / "d/big.html")
    catalogue = enumcat.extract("d")
    assert (values(catalogue), codes(catalogue)) == ({"A": 0}, ["unreadable-page"] * 2)


ABSURD = [
    "1 << 99999999999",
    "1 / 0",
    "(" * 3000 + "1" + ")" * 3000,
    "-" * 3000 + "1",
    "A",
    "1+" * 6000 + "1",
    "9" * 5000,
]


@pytest.mark.parametrize(
    "page",
    [
        *(f"enum E {{ A = {expression}, B = 2 }};" for expression in ABSURD),
        *(
            f"m.E\nBases: Enum\nA = {e} class-attribute\nB = 2 class-attribute"
            for e in [*ABSURD, "9**9**9", "'x' * 10**12"]
        ),
        "enum E { A = C, B = 2 }; enum F { C = A };",
        "".join(f"#define M{n} M{n + 1} + M{n + 1}\n" for n in range(60))
        + "enum E { A = M0, B = 2 };",
    ],
    ids=lambda page: page[:30],
)
def test_an_absurd_expression_is_unknown_with_a_warning(page):
    Path("page.txt").write_text(page)
    catalogue = json.loads(capped("extract", "page.txt").stdout)
    assert [m["value"] for m in catalogue["enums"][0]["members"]] == [None, 2]
    assert catalogue["warnings"]


def test_two_hundred_brackets_are_within_the_limit(tmp_path):
    write_files(tmp_path, {"p.txt": f"enum E {{ A = {'(' * 200}1{')' * 200} }};"})
    assert values(enumcat.extract("p.txt")) == {"A": 1}
