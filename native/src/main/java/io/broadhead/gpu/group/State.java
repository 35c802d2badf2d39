package io.broadhead.gpu.group;

import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What sums up a group's rows for an aggregate, as `group/state.h` describes it. Aggregates that need equal states
/// share one.
///
/// @param start an expression for the state of one `row`, with a `%s` for the `Cell` of each operand
/// @param filter if not null, only the rows where it is true count
record State(
        Type type,
        String start,
        List<Term> operands,
        @Nullable Term filter) {
    /// A struct of the shaders, and the file that defines it.
    record Type(String name, String header, int bytes, int alignment) {
        static Type ofInts(String name, String header, int count) {
            return new Type(name, header, count * Integer.BYTES, Integer.BYTES);
        }

        static Type ofLongs(String name, String header, int count) {
            return new Type(name, header, count * Long.BYTES, Long.BYTES);
        }
    }

    /// Of the rows that an aggregate sees.
    static State of(Reduction reduction, Type type, String start, Term... operands) {
        return new State(type, start, List.of(operands), reduction.filter());
    }
}
