"""The HTML templates, which escape whatever is put into them."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def render_page(template: str, **context: object) -> str:
    """One self-contained page."""
    environment = Environment(
        loader=PackageLoader("enumcat.reports.templates", "."),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.get_template(template).render(context)
