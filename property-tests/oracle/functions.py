"""One row for each function of Broadhead's catalog."""

from importlib import import_module
from pkgutil import iter_modules

from oracle import families
from oracle.function import Function
from oracle.temporal import arithmetic

FUNCTIONS: dict[str, Function] = {
    name: arithmetic.extend(name, function)
    for family in iter_modules(families.__path__)
    for name, function in import_module(f"{families.__name__}.{family.name}").FUNCTIONS.items()
}
