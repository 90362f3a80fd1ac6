"""`enumcat extract`."""

import math
from argparse import Namespace
from collections import Counter

from enumcat.catalogue.errors import InputError
from enumcat.catalogue.model import Value
from enumcat.catalogue.names import plural
from enumcat.catalogue.settings import Settings
from enumcat.catalogue.store import to_json
from enumcat.catalogue.urls import Url
from enumcat.cli import console
from enumcat.cli.progress import Display
from enumcat.project.jobs import Job, ValueOptions
from enumcat.project.session import Extraction, Session


def run(arguments: Namespace) -> int:
    """Print one catalogue."""
    settings = Settings(
        include=arguments.include,
        exclude=arguments.exclude,
        select=arguments.select,
        parser=arguments.parser,
        index=arguments.index and Url(arguments.index),
        crawl=arguments.crawl,
        drop=arguments.drop,
        pin=dict(map(_pin, arguments.pin)),
        count=arguments.count or True,
    )
    job = Job(
        locations=arguments.locations,
        settings=settings,
        library=arguments.library,
        release=arguments.release,
    )
    options = ValueOptions(
        arguments.values_from, dict(arguments.define), arguments.assume, arguments.constants
    )
    with Display() as display, Session(observer=display) as session:
        extraction = session.run(options.applied_to(job))
    catalogue = extraction.catalogue
    console.emit(to_json(catalogue), arguments.output)
    console.warn(catalogue.warnings, verbose=arguments.verbose)
    console.note_guesses([catalogue])
    console.say(_summary(extraction, job))
    return int(arguments.strict and bool(catalogue.warnings))


def _pin(text: str) -> tuple[str, Value]:
    """`NAME=0x10`, `NAME=true` or `NAME="7"`, read as in TOML. Any other text is a string."""
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise InputError(f"--pin {text} should be NAME=VALUE, as in --pin Mode::Fast=3")
    import tomllib

    try:
        parsed = tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        parsed = None
    if parsed is None and value.lstrip("+-")[:1].isdigit():
        raise InputError(
            f'--pin {text}: {value} is no number in TOML; for a string, write "{value}"'
        )
    if isinstance(parsed, int | str) or (isinstance(parsed, float) and math.isfinite(parsed)):
        return name, parsed
    return name, value


def _summary(extraction: Extraction, job: Job) -> str:
    pages = plural(len(extraction.formats), "page")
    parsers = ", ".join(
        name for name, _ in Counter(filter(None, extraction.formats.values())).most_common()
    )
    if extraction.catalogue.enums:
        return f"{console.tally(extraction.catalogue)}, from {pages} ({parsers})"
    where = ", ".join("stdin" if location == "-" else location for location in job.locations)
    if not extraction.formats:
        return f"no enums found: there are no pages to read in {where}"
    if not extraction.catalogue.generators and parsers != "schema-text":
        return f"no enums found in {where}: it is in no known format, and holds no enum as code"
    generators = ", ".join(extraction.catalogue.generators) or "schemas"
    return f"no enums found in {where}: {pages} of {generators} ({parsers})"
