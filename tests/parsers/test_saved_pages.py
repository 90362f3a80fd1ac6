"""A page as people really save it gives what the clean page gives."""

import re
from email.message import EmailMessage

import pytest
from bs4 import BeautifulSoup

import enumcat
from support import PAGES, ROOT, SITES, codes, member, outline, read, values, write_files

HTML = [
    SITES / "doxygen-traps/traps_8h.html",
    SITES / "doxygen-lumen-1.0/classlumen_1_1Camera.html",
    SITES / "breathe-shown/api.html",
    SITES / "autodoc/api.html",
    SITES / "mkdocs-source/api/index.html",
    SITES / "mkdocs-signatures/api/index.html",
]
TEXT = [
    *sorted(PAGES.glob("[!n]*.txt")),
    *sorted((ROOT / "fixtures/renderings").glob("*-[bw]*.txt")),
    SITES / "autodoc-text/api.txt",
    SITES / "breathe-text/api.txt",
]


def outside_pre(change):
    return lambda text: "".join(
        part if part.startswith("<pre") else change(part)
        for part in re.split(r"(?s)(<pre.*?</pre>)", text)
    )


def saved_as(encoding):
    def save(text):
        labelled = re.sub(r'(?i)(charset="?)utf-8', rf"\1{encoding}", text)
        return labelled.encode(encoding, "xmlcharrefreplace")

    return save


def mhtml(text):
    message = EmailMessage()
    message.set_content(text, subtype="html", cte="quoted-printable")
    message.add_related(b"body {}", maintype="text", subtype="css")
    return message.as_bytes()


ANY_PAGE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "doubled lines": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text),
    "a title above": lambda text: "Notes on the API\n\n" + text,
    "tabs to spaces": lambda text: text.expandtabs(4),
}
HTML_ONLY = {
    "windows-1252": saved_as("windows-1252"),
    "shift_jis": saved_as("shift_jis"),
    "gb18030": saved_as("gb18030"),
    "no charset": lambda text: re.sub(r"<meta[^>]*charset[^>]*>", "", text),
    "xml declaration": lambda text: '<?xml version="1.0" encoding="UTF-8"?>\n' + text,
    "minified": outside_pre(
        lambda text: re.sub(r'="([\w-]+)"', r"=\1 ", re.sub(r"\s*\n\s*|(?s:<!--.*?-->)", " ", text))
    ),
    "pretty": lambda text: BeautifulSoup(text, "lxml").prettify(),
    "nested": lambda text: re.sub(r"<body[^>]*>", lambda body: body[0] + "<div>" * 300, text),
    "hexadecimal entities": lambda text: text.replace("&#160;", "&#xA0;").replace(
        "#define", "&#x23;define"
    ),
    "mhtml": mhtml,
    "pipes": lambda text: "".join(f"| {line} |\n" for line in text.lstrip().splitlines()),
}
TEXT_ONLY = {"no-break spaces": lambda text: text.replace(" ", "\xa0")}
CASES = [
    pytest.param(page, change, id=f"{page.parent.name}/{page.name}-{name}")
    for pages, changes in ((HTML, ANY_PAGE | HTML_ONLY), (TEXT, ANY_PAGE | TEXT_ONLY))
    for page in pages
    for name, change in changes.items()
]


@pytest.mark.parametrize(("page", "change"), CASES)
def test_the_same_enums_and_values(page, change):
    clean = page.read_text(encoding="utf-8")
    clean = clean.replace("two</span>&#160; ", "two</span> ")  # A pretty-printer drops this space.
    expected = outline(read(clean))
    assert expected
    assert outline(read({"mes pages/été.txt": change(clean)})) == expected


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "5 µs, the user’s café"),
        ("cp1252", "Größe – naïve"),
        ("gb18030", "输入张量的格式"),
        ("gb18030", "5 µs"),
        ("shift_jis", "入力テンソルの形式です。この値を変更しないでください。"),
    ],
)
@pytest.mark.parametrize("declared", [True, False])
def test_legacy_encodings_keep_their_words(encoding, words, declared):
    meta = f'<meta charset="{encoding}">' if declared else ""
    page = f"<html>{meta}<pre>enum E {{ A /* {words} */ }};</pre></html>".encode(encoding)
    assert member(read(page), "A").description == words


def test_a_browsers_folder_of_files_is_passed_over(tmp_path):
    page = HTML[0].read_bytes()
    write_files(
        tmp_path,
        {"saved/Traps.html": page, "saved/Traps_files/ad.html": "<pre>enum Ad { A };</pre>"},
    )
    assert outline(enumcat.extract("saved")) == outline(read(page))


def test_a_string_with_an_undecodable_byte_is_unknown():
    page = "<html><meta charset=utf-8><pre>class E(Enum):\n A = 'µm'\n B = 'b'</pre>"
    catalogue = read(page.encode("cp1252"))
    assert (values(catalogue), codes(catalogue)) == ({"A": None, "B": "b"}, ["undecodable-value"])


def test_utf16_without_a_bom_is_refused_by_name(tmp_path):
    write_files(tmp_path, {"page.txt": "enum E { A };".encode("utf-16-le")})
    with pytest.raises(enumcat.InputError, match=r"page\.txt is a binary file"):
        enumcat.extract("page.txt")
