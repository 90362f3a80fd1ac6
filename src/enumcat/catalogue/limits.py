"""Bounds that keep an absurd input from taking all time or memory."""

MIB = 2**20

PAGE_BYTES = 32 * MIB
"""The tree of a page can take thirty times as much."""
SOURCE_PAGES = 200_000
SOURCE_BYTES = 8 * 2**30
HTML_DEPTH = 2_000

CATALOGUE_BYTES = 1024 * MIB
CODE_BYTES = 32 * MIB
CONFIG_BYTES = 8 * MIB
"""For a template too."""

EXPRESSION_LENGTH = 10_000
EXPRESSION_DEPTH = 200
VALUE_BITS = 1_024

REDIRECTS = 10
TRIES = 4
REQUEST_SECONDS = 120
RETRY_AFTER_SECONDS = 120
