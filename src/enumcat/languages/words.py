"""The words of a text, found fast enough to ask of every file in a large tree."""

_ONLY_WORDS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else ord(" ")
    for byte in range(256)
)


class Vocabulary:
    """Some identifiers, to be looked for in many texts."""

    def __init__(self, words: set[str]) -> None:
        self._words = {word.encode(errors="replace") for word in words}

    def found_in(self, text: str) -> set[str]:
        """Those that stand in the text as whole words."""
        words = text.encode(errors="replace").translate(_ONLY_WORDS).split()
        return {word.decode() for word in self._words.intersection(words)}
