"""URLs as users give them. Their secrets come off here, where they come in."""

import os
import re
from typing import Self
from urllib.parse import quote, unquote_plus

PLACE = "{release}"
"""Stands for a release's name in a location."""

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+]+://")
# A password may hold an `@`. One that holds a `/`, `?` or `#` shows by being no port's number.
_LOGIN = re.compile(
    r"""(?P<scheme> [^:/]+:// )
        (?P<login> [^/?\#:\[@]*+ : (?!\d*+(?:[/?\#]|$)) [^/?\#@]*+ [/?\#] .* | [^/?\#]* ) @""",
    re.VERBOSE | re.DOTALL,
)
_MISTYPED_URL = re.compile(
    r"""https?:/                                  # http:/host/
      | [\w.-]+ (?::\d+)? /[^?\s]* \?\S*=         # host/page?token=...
      | [\w.-]+ :[^\s@/\\]+ @[\w.-]+ [:/]         # user:password@host/""",
    re.VERBOSE,
)
# Any parameter may be a secret, so only one that plainly just picks a page is shown.
_PICKS_A_PAGE = re.compile(
    r"""(?: id | p | page | title | topic | name | file | path | ref | ref_type | branch | tag | at
          | v | version | view | lang | language | locale | format | raw | inline | plain )
          (?: = (?!.*(?=[a-z]*\d)[a-z\d]{16}) .* )?
      | [^=]++ = [\d.]{0,5}""",
    re.VERBOSE | re.IGNORECASE,
)
_SHORTEST_TO_TELL = 6  # A shorter secret turns up within other text by chance.


class Url(str):
    """A URL without its login and without the parameters that may be secret.

    It is safe to print and to store. Only the HTTP client reads `whole`.
    """

    whole: str
    secret_parameters: tuple[str, ...]

    def __new__(cls, text: str) -> Self:
        public = whole = text.whole if isinstance(text, Url) else text
        if found := _LOGIN.match(whole):
            rest = whole[found.end() :]
            public = found["scheme"] + rest
            whole = f"{found['scheme']}{quote(found['login'], safe=':%')}@{rest}"
        address, _, query = public.partition("#")[0].partition("?")
        parameters = query.split("&") if query else []
        shown = [
            parameter
            for parameter in parameters
            if PLACE in parameter or _PICKS_A_PAGE.fullmatch(parameter)
        ]
        url = super().__new__(cls, f"{address}?{'&'.join(shown)}" if shown else address)
        url.whole = whole
        url.secret_parameters = tuple(
            parameter for parameter in parameters if parameter not in shown
        )
        return url

    def mask(self, link: str) -> str:
        """A link or a redirect of this URL's site, with this URL's secrets left blank."""
        address, _, query = link.partition("?")
        if not query or not self.secret_parameters:
            return link
        return f"{address}?{'&'.join(map(self._masked, query.split('&')))}"

    def unmask(self, link: str) -> str:
        """The link as the site gave it."""
        address, _, query = link.partition("?")
        if not query or not self.secret_parameters:
            return link
        blanks = {_blank(parameter): parameter for parameter in self.secret_parameters}
        parameters = (blanks.get(parameter, parameter) for parameter in query.split("&"))
        return f"{address}?{'&'.join(parameters)}"

    def _masked(self, parameter: str) -> str:
        """A secret may also stand within another parameter, as in a login page's `next`."""
        text = unquote_plus(unquote_plus(parameter))
        for secret in self.secret_parameters:
            plain = unquote_plus(unquote_plus(secret))
            value = plain.partition("=")[2] or plain
            if text == plain or (len(value) >= _SHORTEST_TO_TELL and value in text):
                return _blank(parameter)
        return parameter


def hide_secrets(location: str) -> str:
    """A location that is safe to print: a `Url` if it has a scheme, or else the path itself."""
    if _SCHEME.match(location.lstrip()):
        if isinstance(location, Url):
            return location
        return Url(location.strip())
    if _MISTYPED_URL.match(location) and not os.path.lexists(location):
        return location.partition("?")[0].rpartition("@")[2]
    return location


def hide_secrets_in(message: str) -> str:
    """The same for each URL in a message that is not our own."""
    return re.sub(rf"{_SCHEME.pattern}\S+", lambda found: Url(found[0]), message)


def with_secrets(location: str) -> str:
    """The location as the user gave it. Never print or store this."""
    if isinstance(location, Url):
        return location.whole
    return location


def with_release(template: str, release: str) -> str:
    """A location with a release's name in place of `{release}`."""
    if isinstance(template, Url):
        return Url(template.whole.replace(PLACE, quote(release, safe="+")))
    return template.replace(PLACE, release)


def _blank(parameter: str) -> str:
    name, equals, _ = parameter.partition("=")
    if equals:
        return f"{name}="
    return "="


def is_url(location: str) -> bool:
    """Whether the location is on the web."""
    return location.lower().startswith(("http://", "https://"))


def link_to(base: str, page: str, anchor: str | None = None) -> str:
    """The address of a place on a page, whose name is a URL or is relative to `base`."""
    fragment = f"#{quote(anchor)}" if anchor else ""
    if is_url(page):
        return quote(page, safe="/:?=&") + fragment
    return base + quote(page, safe="/?=&") + fragment
