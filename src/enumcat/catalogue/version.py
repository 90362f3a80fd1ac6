"""The product's version, kept in the lowest layer because the User-Agent names it too."""

VERSION = "0.2.0"
