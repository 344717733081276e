"""The XML and HTML templates. Whatever is put into one is escaped."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("xoranim.export", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_legal,
    )
    return environment.get_template(name)


def _legal(value: object) -> object:
    """No escape makes these characters legal in XML."""
    return re.sub("[\0-\x1f\ud800-\udfff\ufffe\uffff]", " ", value) if type(value) is str else value
