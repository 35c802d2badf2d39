package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;

/// One [Fold] over one word of a term's values.
record Accumulator(Part part, Term term) {
    /// Counts every row.
    static final Accumulator ROWS = new Accumulator(Part.ROWS, Reduction.LEN.argument());

    /// What is taken from each value.
    enum Part {
        ROWS(Fold.COUNT),
        /// Nulls are counted rather than values, so that a column without them costs nothing.
        NULLS(Fold.COUNT),
        /// An exact number's low word, read as signed.
        LOW(Fold.SUM),
        /// What the low word leaves of a u64 or a long decimal, in units of 2^64.
        HIGH(Fold.SUM),
        FLOAT(Fold.FLOAT_SUM),
        /// A word that sorts as the value does. A NaN gives the least word, and so never wins.
        GREATEST(Fold.MAX),
        /// The same for the reverse order.
        LEAST(Fold.MAX);

        private final Fold fold;

        Part(Fold fold) {
            this.fold = fold;
        }
    }

    /// The parts of its argument from which an aggregate is computed, or none if folds cannot compute it.
    static List<Part> partsOf(Reduction reduction) {
        DataType type = reduction.argument().type().decoded();
        return switch (reduction.function()) {
            case COUNT, NULL_COUNT -> List.of(Part.NULLS);
            case MIN -> List.of(Part.NULLS, Part.LEAST);
            case MAX -> List.of(Part.NULLS, Part.GREATEST);
            case SUM, MEAN ->
                type.equals(DataType.UINT64) || Layout.of(type) == Layout.WIDE
                        ? List.of(Part.NULLS, Part.LOW, Part.HIGH)
                        : List.of(Part.NULLS, type instanceof DataType.Floating ? Part.FLOAT : Part.LOW);
            default -> List.of();
        };
    }

    Fold fold() {
        return part.fold;
    }

    /// One row's operand: a Float64 for a float sum, and else an I64. A null gives the fold's initial word.
    Op operand(Lowering lowering) {
        Graph graph = lowering.graph();
        Value value = lowering.lower(term);
        Op none = graph.constant(fold() == Fold.FLOAT_SUM ? (Object) 0.0 : (Object) fold().initial());
        Op word = value.word();
        Op widened = switch (word.lane()) {
            case BOOL -> graph.select(word, graph.constant(1L), graph.constant(0L));
            case F32 -> graph.call(Conversions.class, "widen", word);
            case I32, I64, F64, BYTES, OBJECT -> word;
        };
        Op operand = switch (part) {
            case ROWS -> graph.constant(1L);
            case NULLS -> none;
            case LOW, FLOAT -> widened;
            case HIGH -> high(graph, value);
            case GREATEST, LEAST -> rank(graph, widened);
        };
        return graph.select(value.valid(), operand, part == Part.NULLS ? graph.constant(1L) : none);
    }

    private static Op high(Graph graph, Value value) {
        Op borrow = graph.call(Integers.class, "shiftRightUnsigned", value.word(), graph.constant(63L));
        if (value.words().size() == 1) {
            return borrow;
        }
        return graph.isWide() ? graph.call(Integers.class, "add", value.words().getLast(), borrow) : graph.constant(0L);
    }

    private Op rank(Graph graph, Op number) {
        Op key = number.lane() == Lane.F64
                ? graph.call(Floats.class, "orderKey", number, graph.constant(Long.MIN_VALUE ^ flips()))
                : number;
        return flips() == 0 ? key : graph.call(Integers.class, "xor", key, graph.constant(flips()));
    }

    /// The bits in which a rank differs from the value's own word, or a float's place in the total order.
    private long flips() {
        return (part == Part.LEAST ? -1 : 0) ^ (term.type().decoded().equals(DataType.UINT64) ? Long.MIN_VALUE : 0);
    }
}
