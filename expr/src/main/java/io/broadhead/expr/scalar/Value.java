package io.broadhead.expr.scalar;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A term's result for one row.
///
/// A failure travels with the value and is raised only if the value is used, which is why a row in an unselected
/// branch never raises.
///
/// @param words the value, in the lanes that [Lane#of(DataType)] gives; meaningless where it is null or has failed
/// @param cause what went wrong, where `failed` is known to be true
public record Value(
        List<Op> words, Op valid, Op failed, @Nullable String cause) {
    public static Value of(List<Op> words, Op valid) {
        return new Value(words, valid, Op.FALSE, null);
    }

    public static Value of(Graph graph, Scalar scalar) {
        List<Lane> lanes = Lane.of(scalar.dtype());
        Object value = scalar.value();
        if (value == null) {
            return of(lanes.stream().map(graph::zero).toList(), Op.FALSE);
        }
        if (scalar.dtype().decoded() instanceof DataType.Nested) {
            return of(List.of(graph.zero(Lane.I64)), Op.TRUE);
        }
        if (Spans.hold(scalar.dtype())) {
            return of(graph, Spans.bytes(value));
        }
        Op low = graph.parameter(lanes.getFirst().fromBits(Words.low(scalar.dtype(), value)));
        return of(lanes.size() == 1 ? List.of(low) : List.of(low, graph.parameter(Words.high(value))), Op.TRUE);
    }

    /// A literal string. Its array is longer than it is, so that bodies can read it a word at a time.
    public static Value of(Graph graph, byte[] text) {
        Op array = graph.parameter(Arrays.copyOf(text, text.length + Texts.SLACK));
        return of(List.of(array, graph.constant(0), graph.parameter(text.length)), Op.TRUE);
    }

    /// The row's value in a kernel's input column.
    public static Value input(Graph graph, int column, DataType type, boolean nullable) {
        List<Op> words = new ArrayList<>();
        for (Lane lane : Lane.of(type)) {
            words.add(
                    type.decoded() instanceof DataType.Nested
                            ? graph.constant((long) column)
                            : graph.input(column, words.size(), lane));
        }
        return of(words, nullable ? graph.input(column, Op.Input.VALIDITY, Lane.BOOL) : Op.TRUE);
    }

    public Value failingIf(Op condition, @Nullable String reason) {
        return new Value(words, valid, condition, reason);
    }

    /// The first word, which for most types is the only one.
    public Op word() {
        return words.getFirst();
    }

    /// Whether a Boolean is true, rather than false or null.
    public Op holds(Graph graph) {
        return graph.and(valid, word());
    }

    /// The value itself, if it is known and has not failed.
    public Optional<Scalar> known(DataType type) {
        if (failed.isFalse() && valid.isFalse()) {
            return Optional.of(Scalar.of(type, null));
        }
        List<Object> values = new ArrayList<>();
        for (Op word : words) {
            if (word.kind() instanceof Op.Constant constant) {
                values.add(constant.value());
            }
        }
        if (!failed.isFalse()
                || !valid.isTrue()
                || values.size() < words.size()
                || type.decoded() instanceof DataType.Nested) {
            return Optional.empty();
        }
        Object boxed = values.getFirst() instanceof byte[] bytes
                ? Spans.box(type, bytes, (Integer) values.get(1), (Integer) values.get(2))
                : Words.box(type, Lane.bits(values.getFirst()), Lane.bits(values.getLast()));
        return Optional.of(Scalar.of(type, boxed));
    }
}
