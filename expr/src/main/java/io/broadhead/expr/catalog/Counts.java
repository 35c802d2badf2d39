package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;

/// Signed 64-bit arithmetic while a temporal function is lowered. An operand is an [Op] or a `long`, and adding 0 or
/// scaling by 1 costs nothing.
record Counts(Site site) {
    Op of(Object operand) {
        return operand instanceof Op op ? op : site.graph().constant(((Number) operand).longValue());
    }

    /// A number from the query. A divisor of a week is written into the code, where dividing by it is far cheaper;
    /// there are too few of those to crowd the cache of loops.
    Op size(long size) {
        return size == 0 || CalendarUnit.WEEK.nanos() % size == 0
                ? of(size)
                : site.graph().parameter(size);
    }

    /// Whether an operand is this number in every query that shares the code.
    boolean is(Object operand, long number) {
        return of(operand).kind() instanceof Op.Constant(Long value, boolean parameter)
                && !parameter
                && value == number;
    }

    private Op call(Class<?> owner, String name, Object a, Object b) {
        return site.graph().call(owner, name, of(a), of(b));
    }

    Op add(Object a, Object b) {
        return is(b, 0) ? of(a) : is(a, 0) ? of(b) : call(Integers.class, "add", a, b);
    }

    Op subtract(Object a, Object b) {
        return is(b, 0) ? of(a) : of(a).equals(of(b)) ? of(0) : call(Integers.class, "subtract", a, b);
    }

    Op multiply(Object a, Object b) {
        return is(b, 1) ? of(a) : call(Integers.class, "multiply", a, b);
    }

    /// The quotient toward zero.
    Op divide(Object a, Object size) {
        return is(size, 1) ? of(a) : call(Integers.class, "divide", a, size);
    }

    /// The quotient rounded down.
    Op wholes(Object a, Object size) {
        return is(size, 1) ? of(a) : call(Ticks.class, "wholes", a, size);
    }

    /// What [#wholes] leaves.
    Op rest(Object a, Object size) {
        return is(size, 1) ? of(0) : call(Ticks.class, "rest", a, size);
    }

    Op equal(Object a, Object b) {
        return call(Integers.class, "equal", a, b);
    }

    Op unequal(Object a, Object b) {
        return site.graph().not(equal(a, b));
    }

    Op less(Object a, Object b) {
        return call(Integers.class, "less", a, b);
    }

    Op outside(Op value, long least, long greatest) {
        return site.call(Integers.class, "outside", value, least, greatest);
    }

    Op select(Op condition, Object ifTrue, Object ifFalse) {
        return site.graph().select(condition, of(ifTrue), of(ifFalse));
    }

    /// `add`, `subtract` or `multiply`, failing where the result does not fit.
    Op checked(String operation, Object a, Object b) {
        if (is(b, operation.equals("multiply") ? 1 : 0)) {
            return of(a);
        }
        overflowIf(call(Integers.class, operation + "Overflows", a, b));
        return call(Integers.class, operation, a, b);
    }

    /// `wholes * size + rest`, failing where that does not fit.
    Op join(Op wholes, long size, Op rest) {
        if (size == 1 || is(wholes, 0) || is(rest, 0)) {
            return checked("add", checked("multiply", wholes, size), rest);
        }
        overflowIf(site.call(Ticks.class, "joinOverflows", wholes, size, rest));
        return add(multiply(wholes, size), rest);
    }

    /// A count of one length as a count of another, where the shorter divides the longer. It rounds down.
    Op rescale(Op count, long from, long to) {
        return from >= to ? checked("multiply", count, from / to) : wholes(count, to / from);
    }

    /// As [#rescale], but toward zero.
    Op shorten(Op count, long from, long to) {
        return from >= to ? rescale(count, from, to) : divide(count, to / from);
    }

    Op in32Bits(Op value) {
        overflowIf(outside(value, Integer.MIN_VALUE, Integer.MAX_VALUE));
        return value;
    }

    /// A value of the result's type, failing for a date or a time of day that is beyond its range.
    Op inRange(Op value) {
        if (site.type() instanceof DataType.TimeOfDay time) {
            site.failIf(outside(value, 0, time.perDay() - 1), "leaves the day");
        }
        return site.type() instanceof DataType.Days ? in32Bits(value) : value;
    }

    void overflowIf(Op condition) {
        site.failIf(condition);
    }
}
