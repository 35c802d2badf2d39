package io.broadhead.engine.kernel;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Answers some calls on a string column from its views where they lie: its length, and whether it is or starts with a
/// literal. A kernel that makes no other call on the column never loads it.
record ViewShortcuts(Graph graph, int column, List<Op> string) implements Graph.Shortcut {
    /// The input words that follow a string's own three: the two halves of its view, and the chunk's text buffers.
    static final int HEAD = 3;

    static final int TAIL = 4;
    static final int BUFFERS = 5;

    static void offer(Graph graph, int column, Value string) {
        ViewShortcuts shortcuts = new ViewShortcuts(graph, column, string.words());
        graph.offer(string.words().getFirst(), shortcuts);
        graph.offer(string.words().getLast(), shortcuts);
    }

    @Override
    public @Nullable Op call(Method body, List<Op> operands) {
        if (body.getDeclaringClass() == Characters.class && body.getName().equals("bytes")) {
            return graph.call(Views.class, "length", half(HEAD));
        }
        boolean whole = body.getName().equals("equal");
        if (body.getDeclaringClass() != Strings.class
                || !(whole || body.getName().equals("startsWith"))
                || !operands.subList(0, 3).equals(string)
                || !(Value.of(operands.subList(3, 6), Op.TRUE)
                                .known(DataType.BINARY)
                                .orElse(null)
                        instanceof Scalar known)) {
            return null;
        }
        return compare(Spans.bytes(Objects.requireNonNull(known.value())), whole);
    }

    private Op compare(byte[] literal, boolean whole) {
        int length = literal.length;
        Op head =
                graph.parameter(ByteRanges.word(literal, 0, Math.min(length, Integer.BYTES)) << Integer.SIZE | length);
        Op headBits = graph.parameter(ByteRanges.lowBytes(Integer.BYTES + length));
        if (whole && length <= Layout.INLINE_BYTES) {
            return graph.call(
                    Views.class,
                    "equal",
                    half(HEAD),
                    head,
                    headBits,
                    half(TAIL),
                    graph.parameter(ByteRanges.word(literal, Integer.BYTES, length - Integer.BYTES)),
                    graph.parameter(ByteRanges.lowBytes(length - Integer.BYTES)));
        }
        Op mayMatch = whole
                ? graph.call(Integers.class, "equal", half(HEAD), head)
                : graph.call(Views.class, "startsWith", half(HEAD), head, headBits);
        return length <= Integer.BYTES
                ? mayMatch
                : graph.call(
                        Views.class,
                        "goesOnAs",
                        mayMatch,
                        half(HEAD),
                        half(TAIL),
                        graph.input(column, BUFFERS, Lane.OBJECT),
                        Value.of(graph, literal).word(),
                        graph.parameter(length));
    }

    private Op half(int word) {
        return graph.input(column, word, Lane.I64);
    }
}
