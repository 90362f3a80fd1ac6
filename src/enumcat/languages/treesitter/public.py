"""What parsers may know of Rust, Go, Java, C# and TypeScript."""

from enumcat.languages.treesitter.reading import Import, TreeDetails

__all__ = ["Import", "TreeDetails"]
