"""A row of the oracle's table: how one function of Broadhead's catalog is typed and computed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce

import pyarrow as pa

from oracle.grammar import Form
from oracle.kernels import Kernel
from oracle.signatures import Operand, Rule
from oracle.values import Value, attempt, pc

# Gives, for each argument, the rows on which the function looks at it.
Usage = Callable[[list[pa.Array]], Iterator[pa.Array | bool]]


def every_argument(arguments: list[pa.Array]) -> Iterator[pa.Array | bool]:
    return (True for _ in arguments)


def option_value(form: Form) -> object:
    match form:
        case tuple((text,)):
            return text
        case "true" | "false":
            return form == "true"
    for number in int, float:
        try:
            return number(form)
        except ValueError:
            continue
    return form


@dataclass(frozen=True)
class Function:
    """`options` names the function's options in order. The kernel gets them as keyword arguments."""

    rule: Rule
    kernel: Kernel
    usage: Usage = every_argument
    options: tuple[str, ...] = ()

    def __call__(self, forms: list[Form], operand: Callable[[Form], Operand], rows: int) -> Value:
        count = len(forms) - len(self.options)
        options = {name: option_value(value) for name, value in forms[count:]}
        assert tuple(options) == self.options, f"the options are {tuple(options)}"
        arguments = self.rule(list(map(operand, forms[:count])), rows)
        arrays = [argument.array for argument in arguments]
        result = attempt(partial(self.kernel, **options), arrays)
        inherited = map(pc.and_, self.usage(arrays), (argument.failed for argument in arguments))
        return Value(result.array, reduce(pc.or_, inherited, result.failed))
