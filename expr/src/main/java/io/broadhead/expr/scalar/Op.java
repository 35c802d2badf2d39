package io.broadhead.expr.scalar;

import java.lang.reflect.Method;
import java.util.List;

/// One operation on primitives. A [Graph] makes each distinct operation once, so ops compare by identity.
public final class Op {
    /// What an op does with its operands.
    public sealed interface Kind {}

    /// A known value.
    ///
    /// @param parameter whether it comes from the query, and so is passed to a kernel and never written into one
    public record Constant(Object value, boolean parameter) implements Kind {}

    /// One word of the row's value in an input column, or its validity.
    public record Input(int column, int word) implements Kind {
        public static final int VALIDITY = -1;
    }

    /// A call of a method of `io.broadhead.expr.body`.
    public record Call(Method body) implements Kind {}

    /// Runs writers one after another into a buffer, and gives the span that they filled. The first operand is the
    /// room that they need, or -1 if they are not to run. Each writer's own operands follow.
    public record Write(List<Method> writers) implements Kind {}

    /// The array that holds the span of its operand, a [Write].
    public record Written() implements Kind {}

    /// Operations that evaluate every operand. `SELECT` takes a condition and two choices.
    public enum Logic implements Kind {
        AND,
        OR,
        NOT,
        SELECT
    }

    public static final Op TRUE = new Op(new Constant(true, false), Lane.BOOL, List.of());
    public static final Op FALSE = new Op(new Constant(false, false), Lane.BOOL, List.of());

    private final Kind kind;
    private final Lane lane;
    private final List<Op> operands;

    Op(Kind kind, Lane lane, List<Op> operands) {
        this.kind = kind;
        this.lane = lane;
        this.operands = operands;
    }

    public Kind kind() {
        return kind;
    }

    public Lane lane() {
        return lane;
    }

    public List<Op> operands() {
        return operands;
    }

    public boolean isTrue() {
        return kind instanceof Constant(Boolean value, var _) && value;
    }

    public boolean isFalse() {
        return kind instanceof Constant(Boolean value, var _) && !value;
    }
}
