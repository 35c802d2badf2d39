package io.broadhead.benchmarks.functions;

import io.broadhead.expr.NullMatching;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class LogicCalls {
    private static final List<Integer> MEMBERS =
            IntStream.range(0, 1000).mapToObj(i -> 97 * i).toList();
    private static final String LISTED = MEMBERS.stream().map(String::valueOf).collect(Collectors.joining(", "));

    static final List<Call> ALL = List.of(
            new Call("greater", c -> c.get("x").gt(c.get("y")), "x > y", "x.gt(y)", "pc.greater(x, y)"),
            new Call("and", c -> c.get("p").and(c.get("q")), "p AND q", "p.and(q)", "pc.and_kleene(p, q)"),
            new Call(
                    "fill_null",
                    c -> c.get("i").fillNull(0),
                    "coalesce(i, 0)",
                    "i.fillNull(integer(0))",
                    "pc.fill_null(i, 0)"),
            new Call("less_scalar", c -> c.get("i").lt(1000), "i < 1000", "i.lt(integer(1000))", "pc.less(i, 1000)"),
            new Call(
                    "equal_string",
                    c -> c.get("s").eq("oak pine 42"),
                    "s = 'oak pine 42'",
                    "s.eq(pl.lit('oak pine 42'))",
                    "pc.equal(s, 'oak pine 42')"),
            new Call(
                    "if_else",
                    c -> c.get("p").ifElse(c.get("x"), c.get("y")),
                    "CASE WHEN p THEN x WHEN NOT p THEN y END",
                    "pl.when(p).then(x).when(p.not()).then(y).otherwise(pl.lit(null))",
                    "pc.if_else(p, x, y)"),
            new Call("is_null", c -> c.get("x").isNull(), "x IS NULL", "x.isNull()", "pc.is_null(x)"),
            new Call(
                    "is_in",
                    c -> c.get("j").isIn(MEMBERS, NullMatching.SKIP),
                    "coalesce(j IN (" + LISTED + "), false)",
                    "j.isIn(pl.Series('', " + MEMBERS + ", pl.Int64)).fillNull(false)",
                    "pc.is_in(j, pa.array(" + MEMBERS + "))"),
            new Call(
                    "clip",
                    c -> c.get("x").clip(-500, 500),
                    "CASE WHEN x < -500 THEN -500 WHEN x > 500 THEN 500 ELSE x END",
                    "x.clip(-500, 500)",
                    null),
            new Call(
                    "max_horizontal",
                    c -> c.get("x").maxElementWise(c.get("y")),
                    "greatest(x, y)",
                    "pl.maxHorizontal([x, y])",
                    "pc.max_element_wise(x, y)"));

    private LogicCalls() {}
}
