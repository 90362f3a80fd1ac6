"""All that the rest of enumcat may use of Python, besides the plug-in in the registry."""

from enumcat.languages.python.classes import INHERITED_ATTRIBUTES
from enumcat.languages.python.details import HOOKS, NAME, UNSEEN_NEW, ClassDetails, class_details
from enumcat.languages.python.expression import parse_module
from enumcat.languages.python.source import read_classes

__all__ = [
    "HOOKS",
    "INHERITED_ATTRIBUTES",
    "NAME",
    "UNSEEN_NEW",
    "ClassDetails",
    "class_details",
    "parse_module",
    "read_classes",
]
