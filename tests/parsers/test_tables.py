"""Enums in free-form pages: tables, lists and headings, in Markdown and as HTML."""

import pytest

from enumcat.parsers.common.markdown import as_html
from support import codes, likely, member, read, values


@pytest.fixture(params=["md", "html"])
def page(request):
    def catalogue(text):
        html = f"<html><body>{as_html(text)}</body></html>"
        return read({f"page.{request.param}": text if request.param == "md" else html})

    return catalogue


def table(*rows):
    head, *body = (f"| {row} |\n" for row in rows)
    return head + "|---" * (rows[0].count(" | ") + 1) + "|\n" + "".join(body)


NAME_VALUE = table("Name | Value", "OFF | 0", "ON | 4")
OFF_ON = {"OFF": 0, "ON": 4}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## enum PowerMode\n" + NAME_VALUE, OFF_ON),
        ("## PowerMode enumeration\n### Constants\n" + NAME_VALUE, OFF_ON),
        ("## PowerMode\n" + NAME_VALUE, OFF_ON),
        ("## PowerMode values (32 bits)\n" + NAME_VALUE, OFF_ON),
        ("## Power\n**Enum:** PowerMode\n\n" + NAME_VALUE, OFF_ON),
        ('<a name="x"/>\n### PowerMode\n' + table("Name | Number | Description", "OFF | 0 | a", "ON | 4 | b"), OFF_ON),
        ("# PowerMode\n## Enum\n* `OFF` (value: `0`)\n\n* `ON` (value: `4`)", OFF_ON),
        ("## 电源枚举\uff1aPowerMode\n" + NAME_VALUE, OFF_ON),
        ("".join(f" {line}\n" for line in f'<a name="x"></a>\n### PowerMode\n{NAME_VALUE}'.split("\n")), OFF_ON),
        ("## Enums\n### PowerMode\n#### `OFF`\nDark.\n#### `ON`\nLit.", {"OFF": None, "ON": None}),
        ("## enum PowerMode\n" + table("Name | Value", "A | 'FRONT'", "B | 'BACK'"), {"A": "FRONT", "B": "BACK"}),
        ("## enum PowerMode\n" + table("Name | Value", "A | 'BACK'", 'B | "it\'s"'), {"A": None, "B": "it's"}),
        ("## PowerMode枚举说明\n" + NAME_VALUE, OFF_ON),
        ("## PowerMode — [WIP]\n" + table("Value | Field Name", "0 | OFF", "4 | ON"), OFF_ON),
        ("## PowerMode\nEnumerates the modes.\n\n" + table("Name | Default Value", "OFF | 0", "ON | 4"), OFF_ON),
        ("## PowerMode\n" + table("Enum item | Description", "OFF = 0 | a", "ON = 4 | b"), OFF_ON),
        ("# PowerMode enumeration\n## -enum-fields\n### -field OFF:0\nDark.\n### -field ON\nLit.", {"OFF": 0, "ON": None}),
        ("# Enumeration: PowerMode\n## Enumeration members\n### ON\n• **ON**: = 4", {"ON": 4}),
        ("## PowerMode\n" + table("Value | Name", "0 | OFF", "0x4 | ON"), OFF_ON),
        ("## PowerMode\n" + table("名称 | 值 | 说明", "OFF | 0 | 关", "ON | 4 | 开"), OFF_ON),
        ("## PowerMode\n" + table("枚举项 | 描述", "OFF = 0 | 关", "ON = 4 | 开"), OFF_ON),
        ("## PowerMode\n" + table("名称 | 值", 'OFF | "off"'), {"OFF": "off"}),
        ("## enum PowerMode\n" + table("Name | Value", "A\\_B | \N{MINUS SIGN}1"), {"A_B": -1}),
        ("## enum PowerMode\n" + table("Name | Value (hex)", "A | 0x10", "B | 10"), {"A": 16, "B": None}),
        ("## enum PowerMode\n" + table("Name | Value", "A | 1", "B | 4-7", "C | 2<sup>4</sup>"), {"A": 1, "B": None, "C": None}),
        ("## enum PowerMode\n" + table("Name | Value", "A | 1", "B | ", "C | 1 | 2"), {"A": 1, "B": None, "C": None}),
        ("## enum PowerMode\n" + table("Name | Description", "OFF | a", "ON | b"), {"OFF": None, "ON": None}),
    ],
)  # fmt: skip
def test_a_table_is_known_by_its_heading_and_columns_and_is_never_counted(page, text, expected):
    assert values(page(text), "PowerMode") == expected


@pytest.mark.parametrize(
    "text",
    [
        "## openDevice\n" + table("Name | Type | Default", "mode | int | 0", "flags | int | 4"),
        "## setMode\nTakes an enum.\n\n" + NAME_VALUE,
        "## CTRL_REG1\nThe register holds an enum.\n\n" + NAME_VALUE,
        "## CTRL_REG1\n" + table("Name | Bits | Value", "EN | 0 | 1", "RATE | 3:1 | 4"),
        "## EnumDevices\n" + NAME_VALUE,
        "## Device enumeration\n" + table("Name | Value", "timeout | 30", "maxCount | 4"),
        "## Requirements\n" + table("Requirement | Value", "Header | a.h", "Library | a.lib"),
        "## Macros\n### BUFFER_SIZES\n" + NAME_VALUE,
        "## Limits\n" + NAME_VALUE,
    ],
)
def test_other_tables_are_no_enums(page, text):
    catalogue = page(text)
    assert (catalogue.enums, catalogue.warnings) == ((), ())


@pytest.mark.parametrize(
    "text",
    [
        "## enum PowerMode\nSee the picture.",
        "## Enums\n### Resolution\n" + table("Name | Value", "'640x480' | 0"),
        "## Flags enum\n" + table("Name | Bit", "READY | 0", "BUSY | 3"),
        "### Mode : <code>enum</code>\n" + table("Name | Type | Default", "OFF | number | 0"),
    ],
)
def test_an_enum_that_is_announced_and_not_read_is_named(page, text):
    assert codes(page(text)) == ["unreadable-enum"]


def test_a_table_describes_the_members_of_a_code_block(page):
    rows = table("Name | Description", "OFF | Dark.", "ON | Lit.")
    catalogue = page(f"## Mode\n```c\nenum Mode {{ OFF, ON = 4 }};\n```\n{rows}")
    assert (values(catalogue, "Mode"), member(catalogue, "ON").description) == (OFF_ON, "Lit.")


def test_a_table_that_contradicts_its_code_leaves_the_value_unknown(page):
    catalogue = page(f"## enum Mode\n```c\nenum Mode {{ OFF = 0, ON }};\n```\n{NAME_VALUE}")
    assert (values(catalogue), len(catalogue.warnings)) == ({"OFF": 0, "ON": None}, 1)


def test_a_synopsis_that_drops_initialisers_is_not_counted(page):
    synopsis = "struct Lamp { enum mode_t { OFF, ON }; enum other_t { A, B }; };"
    catalogue = page(f"# Lamp\n```cpp\n{synopsis}\n```\n## enum mode_t\n{NAME_VALUE}")
    assert [each.name for each in catalogue.enums] == ["Lamp::mode_t", "Lamp::other_t"]
    assert values(catalogue) == OFF_ON | {"A": None, "B": None}


def test_the_nearest_heading_names_the_scope(page):
    block = "### enum Kind\n```cpp\nenum Kind {{ A = {} }};\n```\n"
    catalogue = page(f"# class Box\n{block.format(1)}# class Bag\n{block.format(2)}")
    assert (values(catalogue, "Box::Kind"), values(catalogue, "Bag::Kind")) == ({"A": 1}, {"A": 2})


@pytest.mark.parametrize(("text", "warned"), [("an enum", ["unknown-generator"]), ("a tool", [])])
def test_an_unknown_generator_is_named_if_it_speaks_of_enums(text, warned):
    head = '<html><head><meta name="generator" content="Inkwell 3"></head>'
    catalogue = read({"a.html": f"{head}<body><pre>x</pre><p>This is {text}.</p>"})
    assert codes(catalogue) == warned
    assert all("Inkwell 3" in each.message for each in catalogue.warnings)


def test_a_deprecated_member_under_a_heading_of_its_own(page):
    old = "### ~~Old~~\n> **Old**: `5`\n#### Deprecated\nUse New."
    found = member(page(f"# Enumeration: Kind\n## Enumeration Members\n{old}"), "Old")
    assert (found.value, found.deprecated) == (5, "Use New.")


def test_a_column_of_versions_describes_nothing(page):
    catalogue = page("## enum Mode\n" + table("Members | Value | Since", "ON | 1 | 7.0.0"))
    assert member(catalogue, "ON").description is None


def test_members_on_lines_of_their_own_need_no_commas(page):
    catalogue = page("```\nenum Option {\n  OFF = 0 /* Dark. */\n  ON = 4 /* Lit. */\n};\n```")
    assert (values(catalogue), member(catalogue, "ON").description) == (OFF_ON, "Lit.")


def test_code_that_lacks_a_member_of_the_reference_is_not_counted_on():
    rows = table("Name | Description", "A | a", "B | b", "NEW | c")
    catalogue = read(
        {
            "api.md": f"# a.h\n## enum Event\n{rows}",
            "old.md": "```c\nenum Event { A = 1, B = 2 };\n```",
        }
    )
    assert (likely(catalogue), codes(catalogue)) == (
        {"A": 1, "B": 2, "NEW": None},
        ["conflicting-pages"],
    )
    assert member(catalogue, "B").guess == 2


def test_counting_is_a_guess_where_a_table_has_a_member_that_the_code_lacks(page):
    rows = table("Name | Description", "NONE | a", "OFF | b", "ON | c")
    assert (
        member(page(f"## enum Mode\n```c\nenum Mode {{ OFF, ON }};\n```\n{rows}"), "ON").guess == 1
    )


@pytest.mark.parametrize("body", [NAME_VALUE, "```c\nenum PowerMode { OFF };\n```"])
def test_a_description_is_no_label_and_no_trail_of_links(page, body):
    text = f"## enum PowerMode\n[lib](a.md).PowerMode\n\n**Description**\n\nHow it runs.\n\n{body}"
    assert page(text).enum("PowerMode").description == "How it runs."


@pytest.mark.parametrize(("title", "name"), [("ns::Lamp", "ns::Lamp::Mode"), ("ns::Mode", "Mode")])
def test_a_page_that_is_headed_by_a_qualified_name(page, title, name):
    catalogue = page(f"# {title}\n### enum Mode\n{NAME_VALUE}")
    assert [each.name for each in catalogue.enums] == [name]


def test_a_sentence_may_say_that_the_numbers_are_hexadecimal():
    page = "## enum E\n\nAll values are hexadecimal.\n\n| Name | Value |\n|---|---|\n| A | 9 |\n| B | 10 |"
    assert values(read(page)) == {"A": 9, "B": None}


def test_columns_under_one_heading_must_agree():
    head = "<tr><th rowspan=2>Name<th colspan=2>Value<tr><th>v1<th>v2"
    page = f"<html><h2>enum E</h2><table>{head}<tr><td>A<td>1<td>2<tr><td>B<td>3<td>3</table>"
    assert values(read(page)) == {"A": None, "B": 3}


def test_an_anchor_gives_a_protobuf_enum_its_package():
    section = '<a name="shop-{0}-Order-State"></a>\n\n### Order.State\n\n| Name | Number | Description |\n|---|---|---|\n| OPEN | {1} | |\n\n'
    catalogue = read(section.format("v1", 1) + section.format("v2", 5))
    assert values(catalogue, "shop.v1.Order.State") == {"OPEN": 1}
    assert values(catalogue, "shop.v2.Order.State") == {"OPEN": 5}


def test_numbered_headings_under_their_prefix_are_members():
    page = "## Enums\n\n## Commands (UAV_CMD)\n\n### UAV_CMD_GO (16)\n\nFly there.\n\n### UAV_CMD_LAND (21) [DEP]\n\n## Messages\n\n### PING (4)\n\n### PONG (5)\n"
    assert values(read(page), "UAV_CMD") == {"UAV_CMD_GO": 16, "UAV_CMD_LAND": 21}


def test_a_lone_numbered_heading_is_a_member():
    page = "## Enums\n\n## Commands (UAV_CMD)\n\n### UAV_CMD_GO (16)\n\nFly there.\n"
    assert values(read(page), "UAV_CMD") == {"UAV_CMD_GO": 16}


def test_a_notice_of_deprecation_may_share_the_cell_of_a_name():
    page = """<html><h3>Enum UavFrame</h3><table><tr><th>Value</th><th>Field Name</th></tr>
<tr><td>1</td><td>UAV_LOCAL</td></tr>
<tr><td>8</td><td><a>UAV_BODY</a><p><b>DEPRECATED:</b> Replaced by UAV_LOCAL.</p></td></tr></table>"""
    members = read(page).enum("UavFrame").members
    assert [(m.name, m.value, m.deprecated) for m in members] == [
        ("UAV_LOCAL", 1, None),
        ("UAV_BODY", 8, "deprecated"),
    ]


def test_a_field_that_is_called_enum_is_no_row_of_doxygens():
    page = """### Index

| Field | Type | Label | Description |
|---|---|---|---|
| `enum` | string |  | A value. |

### KilnMode

| Name | Number | Description |
|---|---|---|
| LOW | 4 | Gently. |
"""
    assert values(read({"api.md": page}), "KilnMode") == {"LOW": 4}
