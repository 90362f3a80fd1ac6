import json

import lxml.html
import pytest
from markdown_it import MarkdownIt

from enumcat import Catalogue, Enum, Member, diff
from enumcat.reports.diffs import render
from support import read

HOSTILE = "<img src=x onerror=alert(1)> [a](http://example.org) @you `|\n::error::\x1b[31m %0A"


def hostile_diff():
    members = (Member(name=HOSTILE, value=HOSTILE, basis="stated"),)
    old = Catalogue(enums=(Enum(name=HOSTILE, members=members, description="a"),), release=HOSTILE)
    return diff(old, Catalogue(enums=(Enum(name=HOSTILE, members=(), description=HOSTILE),)))


def test_a_run_of_shifts_is_one_line_with_its_cause():
    old, new = (
        read(f"enum E {{ A, {extra} B, C, D, F, Z = U, COUNT = 9 }};") for extra in ("", "Cast,")
    )
    assert render([diff(old, new)], "text").splitlines() == [
        "old → new: 6 changes: 4 breaking, 1 risky, 1 compatible; 1 member could not be compared (value unknown)",
        "  breaking    value-changed     E: 4 members after the new Cast move by +1 (B to F)",
        "  risky       position-changed  E::Z moves from position 5 to 6, so its value may have shifted, after the new Cast",
        "  compatible  member-added      E::Cast is new, with the value 1",
    ]


@pytest.mark.parametrize(("form", "lines"), [("text", 3), ("github", 3), ("markdown", 8)])
def test_page_text_adds_no_line_and_no_control_character(form, lines):
    text = render([hostile_diff()], form)
    assert len(text.splitlines()) == lines
    assert "\x1b" not in text


def test_annotations_carry_the_severity_and_escape_percent_signs():
    lines = render([hostile_diff()], "github").splitlines()
    assert [line.split()[0] for line in lines] == ["::notice", "::error", "::notice"]
    assert "%250A" in lines[1]


def test_page_text_stays_data_in_html():
    tree = lxml.html.fromstring(render([hostile_diff()], "html"))
    assert not tree.xpath("//img | //a")
    assert "<img src=x" in str(json.loads(tree.get_element_by_id("data").text))


def test_page_text_stays_text_once_rendered():
    text = render([hostile_diff()], "markdown")
    tree = lxml.html.fromstring(MarkdownIt().enable("table").render(text))
    assert not tree.xpath("//img | //a | //script")
    assert "<img src=x onerror=alert(1)> [a](http://example.org) @you `|" in tree.xpath(
        "string(//td/code | //li//code)"
    )


def test_markdown_fits_a_pull_request():
    new = read("".join(f"enum E{n} {{ A{n} }};" for n in range(2000)))
    text = render([diff(read("enum Z { Q };"), new)], "markdown")
    assert len(text) < 65_536
    assert "more lines do not fit" in text


def test_the_room_goes_to_the_worst_changes():
    few, many = (
        read("enum E { A = 1 };"),
        read("enum E { A = 1 };" + "".join(f"enum E{n} {{ A{n} }};" for n in range(300))),
    )
    broken = diff(few, read("enum E { A = 2 };"))
    diffs = [*[diff(few, many)] * 10, broken, *[diff(few, few)] * 120, diff(many, few)]
    assert "`E::A` changes from `1` to `2`" in render(diffs, "markdown")
    levels = [line.split()[0] for line in render(diffs, "github").splitlines()]
    assert (levels.count("::error"), levels.count("::notice")) == (10, 10)
