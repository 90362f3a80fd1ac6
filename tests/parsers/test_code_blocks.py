import pytest

import enumcat
from support import codes, doxygen, enum, member, outline, read, values


@pytest.mark.parametrize(
    "page",
    [
        "It's simple:\n\nenum E { A = 1, B };\n\nDon't forget it.",
        "```c\ntypedef enum {\n  A = 1,\n  B,\n} E;\n```",
        "~~~\nenum API_EXPORT E { A = 1, B }\n~~~",
        "typedef enum { A = 1, B } E;\n\n| Enumerator | Meaning |\n| A | First. |\n\nMore...",
        "1 enum E {\n2   A = 1,\n3   B\n4 };",
        "1 2 3 4 | enum E { A = 1, // first B // second }; |",
        "<pre>enum E {<br>A = 1, // first<br>B };</pre>",
        "<pre><span class='linenos'>1</span>enum E { A =\n<span class='linenos'>2</span>1, B };</pre>",
        "<table><tr><td class='linenos'><pre>1\n2</pre><td><pre>enum E { A = 1,\nB };</pre></table>",
        "<div class='line'>enum E { A = 1, // first</div><div class='line'>B };</div>",
        "<html><body></body></html><pre>enum E { A = 1, B };</pre>",
        "// enum Old { Z };\nenum __attribute__((packed)) E { A = 1, B };\nenum E f(void) { return A; }",
    ],
)
def test_the_many_shapes_of_one_enum(page):
    catalogue = read(page)
    assert [(each.name, values(catalogue)) for each in catalogue.enums] == [("E", {"A": 1, "B": 2})]
    assert not catalogue.warnings


@pytest.mark.parametrize(
    ("body", "expected", "code"),
    [
        ("A, ..., B", [0, None], "missing-members"),
        ("A,\n/* ... */\nB", [0, None], "missing-members"),
        ("A, /* ... */ B", [0, None], "missing-members"),
        ("A\n// ...\n, B", [0, None], "missing-members"),
        ("A /* ... */ = 3, B", [3, 4], None),
        ("A, // [...]\nB", [0, None], "missing-members"),
        ("A,\n// etc.\nB", [0, None], "missing-members"),
        ("A,\n// more formats ...\nB", [0, None], "missing-members"),
        ("A, // ... when idle\nB", [0, 1], None),
        ("A, /**< ... */\nB", [0, 1], None),
        ("A,\nLIST(X)\nB", [0, None], "unexpanded-macro"),
        ("A,\nMORE_MEMBERS\nB", [0, None], "unexpanded-macro"),
        ("A SYSTEM_VALUE, B", [None, None], "unexpanded-macro"),
        ("A,\n#ifdef X\nB = 4,\n#endif\nC, D = 7", [0, 4, None, 7], "undecided-if"),
        ("\n#if X\nA = 1,\n#else\nA = 2,\n#endif\nB", [None, None], "undecided-if"),
        ("A = 1\n#if X\n| 2\n#endif\n, B", [None, None], "undecided-if"),
        ("A,\n#if 0\nZ,\n#else\nB,\n#endif\nC", [0, 1, 2], None),
        ("A,\n#define A A\nB LIB_DEPRECATED_IN_2(x), C", [0, 1, 2], None),
    ],
)
def test_gaps_stop_the_counting(body, expected, code):
    catalogue = read(f"enum E {{ {body} }};")
    assert list(values(catalogue).values()) == expected
    assert codes(catalogue) == ([code] if code else [])


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ("...", None),
        ("# ...", None),
        ('"""Doc.\n    ...\n    """', 2),
        ("def f(self):\n        ...", 2),
    ],
)
def test_an_ellipsis_stops_auto(between, expected):
    code = f"class E(IntEnum):\n    A = auto()\n    {between}\n    B = auto()\n    C = 9\n"
    assert values(read(f"```python\n{code}```\n")) == {"A": 1, "B": expected, "C": 9}


def test_comments_describe_the_member_that_they_stand_beside():
    catalogue = read(
        "/** The whole. */\nenum E {\n  /** Above. */\n  A,\n  // A heading.\n"
        "  B, // Beside,\n     // and below.\n  C, /**< Behind. @deprecated Use A. */\n  D\n};"
    )
    found = [m.description for m in enum(catalogue, "E").members]
    assert found == ["Above.", "Beside, and below.", "Behind. @deprecated Use A.", None]
    assert enum(catalogue, "E").description == "The whole."
    assert member(catalogue, "C").deprecated == "Use A."


def test_scopes_qualify_the_name():
    catalogue = read(
        "namespace a::b { template <class T> class API Box final : Base<T> { enum E { A }; }; }"
    )
    assert catalogue.enums[0].name == "a::b::Box::E"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("kOne, // first, second, kTwo, // unlike kOne, // really kThree", [0, 1, 2]),
        ("// the options, // and more kOne, // next kTwo,", [0, 1]),
        ("kOne = 4, // default = 5, kTwo, // kLast ends it kLast // so be it", [4, 5, 6]),
        ("kOne, // same as kOther, kTwo, // two kThree = 7", [0, None, None, 7]),
        ("kOne, // one #ifdef X kTwo, #endif kThree,", [0, None, None]),
    ],
)
def test_flattened_comments_hide_no_member_and_invent_no_value(body, expected):
    assert list(values(read(f"1 2 3 4 5 | enum E {{ {body} }}; |")).values()) == expected


@pytest.mark.parametrize(
    ("page", "language", "expected"),
    [
        (
            "```rust\nenum E { A = 0x10, B, C(u8, u8), D { x: u8 } }\n```",
            "rust",
            [16, None, None, None],
        ),
        (
            '<pre class="rust item-decl">#[repr(u32)]\npub enum E { A = 1 &lt;&lt; 31, B = !0, C = 3 }</pre>',
            "rust",
            [2**31, 2**32 - 1, 3],
        ),
        ("<pre>pub enum E {\n #[default]\n A = 010, // b,\n B = -2 }</pre>", "rust", [10, -2]),
        (
            "```csharp\nenum E : byte { [Obsolete] A = 010, B = 'b', C = (1) }\n```",
            "c#",
            [10, 98, 1],
        ),
        (
            "```php\nenum E: string { case A = 'S'; public function f() { return 1; } }\n```",
            "php",
            ["S"],
        ),
        ("```java\nenum E { A(4), B(7); private final int code; }\n```", "java", [4, 7]),
        (
            "```proto\nenum E { option allow_alias = true; A = 0; B = 2 [deprecated = true]; }\n```",
            "protobuf",
            [0, 2],
        ),
        ("<pre>public enum E { A = 010, B = 1 }</pre>", None, [None, 1]),
    ],
)
def test_another_language_never_falls_back_on_the_rules_of_c(page, language, expected):
    catalogue = read(page)
    assert enum(catalogue, "E").language == language
    assert list(values(catalogue).values()) == expected
    assert codes(catalogue) == ([] if language else ["unknown-value"])


def test_braces_without_a_semicolon_may_be_a_summary_that_hides_initialisers():
    assert values(read("enum E { A, B }")) == {"A": None, "B": None}


@pytest.mark.parametrize(
    "page", ["enum Cut { A = 1, B = 1", "## enum Cut\n\nSee the table.", "<h3>enum Cut</h3>"]
)
def test_an_enum_that_is_announced_but_not_read_gives_a_warning(page):
    catalogue = read(page)
    assert (catalogue.enums, codes(catalogue)) == ((), ["unreadable-enum"])
    assert "Cut" in catalogue.warnings[0].message


def test_a_sentence_above_a_block_of_names_is_their_note():
    catalogue = read(
        "<pre>enum E { A, B, C };</pre><p>Take care. These are slow:</p><pre>A\nC</pre>"
    )
    assert [m.notes for m in catalogue.enums[0].members] == [
        ("These are slow:",),
        (),
        ("These are slow:",),
    ]


@pytest.mark.parametrize("wrap", ["{}", "<pre>{}</pre>", "```c\n{}\n```", "namespace n {{\n{}\n}}"])
@pytest.mark.parametrize(
    "code",
    [
        "enum E { M =\n1 |\n2 |\n4, B };",
        "enum E { M =\n1 | 2 |\n4,\nB };",
        "enum E { M = (\n1 +\n2 +\n4),\nB };",
        "#define ALL \\\n1 | \\\n2 | \\\n4\nenum E { M = ALL, B };",
    ],
)
def test_operands_at_the_start_of_lines_are_no_line_numbers(wrap, code):
    assert values(read(wrap.format(code))) == {"M": 7, "B": 8}


@pytest.mark.parametrize("wrap", ["Prose.\n\n{}\n\nMore prose.", "<pre>{}</pre>"])
def test_a_block_that_is_numbered_throughout_loses_only_its_numbers(wrap):
    code = "7 enum E { M =\n8 1 |\n9 2 |\n10 4, B };"
    assert values(read(wrap.format(code))) == {"M": 7, "B": 8}


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("typedef enum { A } IpAvailableFlag;", "IpAvailableFlag"),
        ("typedef enum { A } LIB_DEPRECATED Availability;", "Availability"),
        ("enum LIB_DEPRECATED Availability { A };", "Availability"),
        ("typedef NS_ERROR_ENUM(LibDomain, LibError) { A };", "LibError"),
    ],
)
def test_a_name_is_not_taken_for_an_attribute(code, name):
    assert outline(read(code)) == [(name, None, [("A", 0)])]


def test_a_description_does_not_start_with_the_include():
    header = "/** @defgroup g G\n@{ */\n/** The modes. */\nenum E { A /**< One. */ };\n/** @} */"
    site = doxygen({"a.h": f"/** @file */\n{header}"}, "SHOW_GROUPED_MEMB_INC = YES")
    assert "#include" in (site / "group__g.html").read_text()
    assert enum(enumcat.extract(site), "E").description == "The modes."


@pytest.mark.parametrize("opening", ["", '<?xml version="1.0" encoding="UTF-8"?>\n'])
def test_utf8_without_a_charset(opening):
    page = f"{opening}<html><body><pre>enum E {{ A /* 5 µs */ }};</pre></body></html>"
    assert member(read(page), "A").description == "5 µs"


def test_an_enum_after_300_nested_divs():
    assert values(read(f"<html><body>{'<div>' * 300}<pre>enum E {{ A = 3 }};</pre>")) == {"A": 3}
