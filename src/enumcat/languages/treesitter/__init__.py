"""The languages that tree-sitter parses: Rust, Go, Java, C# and TypeScript."""
