"""Failures that users can act on. Each message names the input, the cause and the way out."""


class EnumcatError(Exception):
    """The base of every error that enumcat raises on purpose."""

    exit_code = 2


class InputError(EnumcatError):
    """Bad usage, configuration or input."""


class MissingError(InputError, LookupError):
    """A catalogue has no one thing of the name or value that is asked for."""


class LimitError(InputError):
    """An input is past one of the limits."""


class DamagedError(InputError):
    """A catalogue or an archive is there, but does not hold what it should."""


class SelectorError(InputError):
    """The fault is in the user's CSS selector, not in the page that it was tried on."""


class UpstreamError(EnumcatError):
    """The documentation could not be had whole, so no catalogue was made from it."""

    exit_code = 3


class AbsentError(UpstreamError):
    """The site says that it has nothing at an address."""


def cause_of(error: OSError) -> str:
    """The system's words for a failure, without its number or a second copy of the path."""
    return (error.strerror or str(error)).lower()
