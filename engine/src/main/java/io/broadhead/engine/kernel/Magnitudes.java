package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/// Works out how far from zero integer operations can be, to prove overflow checks needless.
final class Magnitudes {
    /// Below 2^63 by more than the bounds, which are doubles, can be off.
    private static final double FITS = 0x1.ffp62;

    private static final double UNKNOWN = 0x1p63;

    /// Nothing is known of operations further down than this, which bounds the stack.
    private static final int MOST_DEPTH = 64;

    private final Variant variant;
    private final Map<Op, Double> known = new HashMap<>();

    Magnitudes(Variant variant) {
        this.variant = variant;
    }

    /// Whether adding up an operation over all the worker's rows stays within 64 bits.
    boolean sumFits(Op operand) {
        return of(operand, 0) * (double) variant.mostRows() < FITS;
    }

    /// Whether a Boolean is false on every row.
    boolean neverTrue(Op condition) {
        return condition.kind() == Op.Logic.AND
                ? condition.operands().stream().anyMatch(this::isNeedlessCheck)
                : condition.isFalse() || isNeedlessCheck(condition);
    }

    private boolean isNeedlessCheck(Op condition) {
        return switch (integerBody(condition)) {
            case "addOverflows", "subtractOverflows" -> operand(condition, 0, 0) + operand(condition, 1, 0) < FITS;
            case "multiplyOverflows" -> operand(condition, 0, 0) * operand(condition, 1, 0) < FITS;
            default -> false;
        };
    }

    private double operand(Op op, int index, int depth) {
        return of(op.operands().get(index), depth + 1);
    }

    private double of(Op op, int depth) {
        Double bound = known.get(op);
        if (bound == null) {
            bound = op.lane() != Lane.I64 || depth > MOST_DEPTH ? UNKNOWN : Math.min(UNKNOWN, derive(op, depth));
            known.put(op, bound);
        }
        return bound;
    }

    private double derive(Op op, int depth) {
        return switch (op.kind()) {
            case Op.Constant(Object value, var _) -> Math.abs(((Long) value).doubleValue());
            case Op.Input input -> Math.scalb(1.0, variant.magnitudes().get(input.column()));
            case Op.Logic _ -> Math.max(operand(op, 1, depth), operand(op, 2, depth));
            case Op.Write _, Op.Written _ -> UNKNOWN;
            case Op.Call _ ->
                switch (integerBody(op)) {
                    case "add", "subtract" -> operand(op, 0, depth) + operand(op, 1, depth);
                    case "multiply" -> operand(op, 0, depth) * operand(op, 1, depth);
                    default -> UNKNOWN;
                };
        };
    }

    private static String integerBody(Op op) {
        return op.kind() instanceof Op.Call(Method body) && body.getDeclaringClass() == Integers.class
                ? body.getName()
                : "";
    }

    /// An `n` such that no word of a type is further from zero than `2^n`.
    static int ofType(DataType type) {
        if (!Layout.of(type).inInts()) {
            return Long.SIZE;
        }
        return type.decoded() instanceof DataType.Int integer ? integer.bits() : Integer.SIZE;
    }
}
