"""What parsers may know of Rust, Go, Java, C# and TypeScript."""

from enumcat.languages.treesitter.reading import TreeDetails

__all__ = ["TreeDetails"]
