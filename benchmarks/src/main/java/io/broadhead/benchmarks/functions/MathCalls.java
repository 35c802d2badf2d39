package io.broadhead.benchmarks.functions;

import io.broadhead.expr.RoundMode;
import java.util.List;

final class MathCalls {
    static final List<Call> ALL = List.of(
            new Call("add", c -> c.get("x").add(c.get("y")), "x + y", "x.add(y)", "pc.add(x, y)"),
            new Call("mul_int", c -> c.get("i").mul(c.get("j")), "i * j", "i.mul(j)", "pc.multiply_checked(i, j)"),
            new Call(
                    "mul_decimal", c -> c.get("m").mul(c.get("m")), "m::DECIMAL(19, 2) * m", null, "pc.multiply(m, m)"),
            new Call("div", c -> c.get("x").div(c.get("y")), "x / y", "x.div(y)", "pc.divide(x, y)"),
            new Call("mod", c -> c.get("j").mod(7), "j % 7", "j.modulo(7)", null),
            new Call("abs", c -> c.get("i").abs(), "abs(i)", "i.abs()", "pc.abs_checked(i)"),
            new Call("sqrt", c -> c.get("y").sqrt(), "sqrt(y)", "y.pow(0.5)", "pc.sqrt(y)"),
            new Call("exp", c -> c.get("y").exp(), "exp(y)", "y.exp()", "pc.exp(y)"),
            new Call("log", c -> c.get("y").log(), "ln(y)", "y.log()", "pc.ln(y)"),
            new Call("pow", c -> c.get("y").pow(1.7), "pow(y, 1.7)", "y.pow(1.7)", "pc.power(y, 1.7)"),
            new Call("sin", c -> c.get("x").sin(), "sin(x)", "x.sin()", "pc.sin(x)"),
            new Call("floor", c -> c.get("x").floor(), "floor(x)", "x.floor()", "pc.floor(x)"),
            new Call(
                    "round",
                    c -> c.get("x").round(2, RoundMode.HALF_TOWARDS_INFINITY),
                    "round(x, 2)",
                    "x.round(2, 'halfawayfromzero')",
                    "pc.round(x, 2, 'half_towards_infinity')"),
            new Call("bit_and", c -> c.get("i").bitAnd(c.get("j")), "i & j", "i.and(j)", "pc.bit_wise_and(i, j)"));

    private MathCalls() {}
}
