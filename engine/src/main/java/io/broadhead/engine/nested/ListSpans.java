package io.broadhead.engine.nested;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The functions that need only each list's span, and never load an element.
final class ListSpans {
    private ListSpans() {}

    static void length(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        long[] spans = arguments[0].longs();
        for (int row = 0; row < count; row++) {
            out.setWords(row, Vec.length(spans[row]), 0);
        }
    }

    static void sublist(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        long[] spans = arguments[0].longs();
        out.elements().borrow(arguments[0].elements());
        for (int row = 0; row < count; row++) {
            int size = Vec.length(spans[row]);
            long offset = arguments[1].longs()[row];
            long wanted = arguments[2].longs()[row];
            if (wanted < 0) {
                failures.fail(row, () -> "a list has no slice of " + wanted + " elements");
            }
            long first = offset < 0 ? offset + size : Math.min(offset, size);
            int start = Math.clamp(first, 0, size);
            // Only a negative start leaves room in 64 bits for a length that is longer than the list.
            int end = Math.clamp(first + (first < 0 ? Math.max(wanted, 0) : Math.clamp(wanted, 0, size)), start, size);
            out.longs()[row] = Vec.span(Vec.offset(spans[row]) + start, end - start);
        }
    }

    static void toArray(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        out.gather(arguments[0], Vec.firstRows(count), count);
        for (int row = 0; row < count; row++) {
            int length = Vec.length(out.longs()[row]);
            long width = arguments[1].longs()[row];
            if (length != width && !out.isNull(row)) {
                failures.fail(row, () -> "a list of " + length + " elements is no array of " + width);
            }
        }
    }

    /// Makes `out` the lists of one field of some lists' structs.
    static Vec field(Vec lists, int field, int count, Vec out) {
        System.arraycopy(lists.longs(), 0, out.longs(), 0, count);
        out.elements().borrowField(lists.elements(), field);
        return out;
    }

    /// The body of `list_reshape`, which puts levels of fixed lists between each list and its `values`.
    static VectorBody reshape(DataType result, DataType values) {
        List<Integer> sizes = new ArrayList<>();
        for (DataType part = Layout.children(result).getFirst();
                !part.equals(values);
                part = Layout.children(part).getFirst()) {
            sizes.add(((Refined.FixedList) part).size());
        }
        long partSize = sizes.stream().mapToLong(size -> size).reduce(1, (a, b) -> Math.min(a * b, Integer.MAX_VALUE));
        return (arguments, count, out, failures) -> {
            for (int row = 0; row < count; row++) {
                long span = arguments[0].longs()[row];
                long parts = arguments[1].longs()[row];
                int length = Vec.length(span);
                if (length % partSize == 0 && (parts < 0 || parts == length / partSize)) {
                    nest(out, row, span, sizes, (int) partSize);
                } else {
                    failures.fail(
                            row,
                            () -> "cannot reshape " + length + " values into "
                                    + Stream.concat(Stream.of(parts), sizes.stream())
                                            .toList());
                }
            }
            Vec innermost = out;
            for (int level = 0; level < sizes.size(); level++) {
                innermost = innermost.elements().own();
            }
            innermost.elements().borrow(arguments[0].elements());
        };
    }

    /// Makes a row the list of the parts of a span. Each has `partSize` values, in lists of these sizes.
    private static void nest(Vec lists, int row, long span, List<Integer> sizes, int partSize) {
        if (sizes.isEmpty()) {
            lists.longs()[row] = span;
            return;
        }
        int parts = Vec.length(span) / partSize;
        int first = lists.elements().claim(parts);
        lists.longs()[row] = Vec.span(first, parts);
        List<Integer> inner = sizes.subList(1, sizes.size());
        for (int i = 0; i < parts; i++) {
            long part = Vec.span(Vec.offset(span) + i * partSize, partSize);
            nest(lists.elements().own(), first + i, part, inner, partSize / sizes.getFirst());
        }
    }
}
