package io.broadhead.benchmarks.functions;

import java.util.List;

final class MathCalls {
    static final List<Call> ALL = List.of(
            new Call("add", c -> c.get("x").add(c.get("y")), "x + y", "x.add(y)", "pc.add(x, y)"),
            new Call("mul_int", c -> c.get("i").mul(c.get("j")), "i * j", "i.mul(j)", "pc.multiply_checked(i, j)"),
            new Call("sqrt", c -> c.get("y").sqrt(), "sqrt(y)", "y.pow(0.5)", "pc.sqrt(y)"));

    private MathCalls() {}
}
