package io.broadhead.benchmarks.functions;

import static io.broadhead.expr.Exprs.element;

import java.util.List;

final class ListCalls {
    static final List<Call> ALL = List.of(
            new Call(
                    "get",
                    c -> c.get("words").list().get(1),
                    "words[2]",
                    "words.lst.get(1)",
                    "pc.list_element(words, 1)"),
            new Call(
                    "contains",
                    c -> c.get("words").list().contains("oak"),
                    "list_contains(words, 'oak')",
                    "words.lst.contains(pl.lit('oak'))",
                    null),
            new Call(
                    "join",
                    c -> c.get("words").list().join("+"),
                    "array_to_string(words, '+')",
                    "words.lst.join('+')",
                    "pc.binary_join(words, '+')"),
            new Call("sum", c -> c.get("numbers").list().sum(), "list_sum(numbers)", "numbers.lst.sum()", null),
            new Call("min", c -> c.get("numbers").list().min(), "list_min(numbers)", "numbers.lst.min()", null),
            new Call("sort", c -> c.get("numbers").list().sort(), "list_sort(numbers)", "numbers.lst.sort()", null),
            new Call(
                    "eval",
                    c -> c.get("numbers").list().eval(element().mul(2)),
                    "list_transform(numbers, lambda e: e * 2)",
                    "numbers.lst.eval(pl.element().mul(integer(2)))",
                    null));

    private ListCalls() {}
}
