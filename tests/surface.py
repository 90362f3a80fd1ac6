"""All that a program can rely on, as a set of lines. `python tests/surface.py` prints them."""

import contextlib
import inspect
import io
import json

import enumcat
from enumcat.cli import main
from enumcat.cli.arguments import build_parser
from enumcat.project.config import Config, Library, Release


def surface():
    return {*_api(), *_commands(), *_config(), *_schemas()}


def _api():
    for name in enumcat.__all__:
        public = getattr(enumcat, name)
        yield f"api {name}"
        if inspect.isfunction(public):
            for at, each in enumerate(inspect.signature(public).parameters.values()):
                place = "keyword" if each.kind is each.KEYWORD_ONLY else at
                default = "" if each.default is each.empty else f" = {each.default!r}"
                yield f"api {name} {place} {each.name}{default}"
        elif issubclass(public, Exception):
            yield f"api {name} exits {public.exit_code}"
        else:
            yield from (f"api {name}.{each}" for each in dir(public) if not each.startswith("_"))


def _commands():
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        for action in command._actions:
            for word in action.option_strings or [action.dest]:
                yield f"command {name} {word}"
                yield from (f"command {name} {word} {choice}" for choice in action.choices or ())


def _config():
    for table in (Config, Library, Release):
        yield from (f"config {table.__name__.lower()} {key}" for key in table.__struct_fields__)


def _schemas():
    for output in ("catalogue", "diff", "history"):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            main(["schema", output])
        for record, schema in json.loads(printed.getvalue())["$defs"].items():
            for field, kind in schema["properties"].items():
                yield f"json {record} {field}"
                yield from (f"json {record} {field} {choice}" for choice in kind.get("enum", ()))


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
