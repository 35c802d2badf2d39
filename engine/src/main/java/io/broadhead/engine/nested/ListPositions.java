package io.broadhead.engine.nested;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// The functions that choose elements by their places alone.
record ListPositions(Picks picks) {
    void reverse(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        for (int row = 0; row < count; row++) {
            long span = arguments[0].longs()[row];
            picks.add(Vec.offset(span) + Vec.length(span) - 1, -1, Vec.length(span));
            picks.endList(out, row);
        }
        picks.finish(arguments[0].elements(), out);
    }

    void shift(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        for (int row = 0; row < count; row++) {
            long span = arguments[0].longs()[row];
            int length = Vec.length(span);
            int by = Math.clamp(arguments[1].longs()[row], -length, length);
            picks.add(-1, 0, Math.max(by, 0));
            picks.add(Vec.offset(span) - Math.min(by, 0), 1, length - Math.abs(by));
            picks.add(-1, 0, Math.max(-by, 0));
            picks.endList(out, row);
        }
        picks.finish(arguments[0].elements(), out);
    }

    /// The body of `list_slice`. Nulls fill each list up to `size`.
    VectorBody slice(long start, long stop, long step, int size) {
        return (arguments, count, out, _) -> {
            for (int row = 0; row < count; row++) {
                int taken = addEvery(arguments[0].longs()[row], start, stop < 0 ? Long.MAX_VALUE : stop, step);
                picks.add(-1, 0, arguments[0].isNull(row) ? 0 : Math.max(size - taken, 0));
                picks.endList(out, row);
            }
            picks.finish(arguments[0].elements(), out);
        };
    }

    void gatherEvery(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        for (int row = 0; row < count; row++) {
            long step = arguments[1].longs()[row];
            long start = arguments[2].longs()[row];
            if (step < 1 || start < 0) {
                failures.fail(
                        row,
                        () -> "gatherEvery takes a step of 1 or more and an offset of 0 or more, not " + step + " and "
                                + start);
            } else {
                var _ = addEvery(arguments[0].longs()[row], start, Long.MAX_VALUE, step);
            }
            picks.endList(out, row);
        }
        picks.finish(arguments[0].elements(), out);
    }

    /// Gives how many it added.
    private int addEvery(long span, long start, long stop, long step) {
        int taken = (int) Math.ceilDiv(Math.max(Math.min(stop, Vec.length(span)) - start, 0), step);
        picks.add(Vec.offset(span) + (int) start, (int) step, taken);
        return taken;
    }

    VectorBody gather(boolean strict) {
        LoadedLists indices = new LoadedLists(DataType.INT64);
        VectorBody body = (arguments, count, out, failures) -> {
            for (indices.start(arguments[1], count); indices.next(); ) {
                Vec values = indices.elements();
                for (int row = indices.firstRow(); row < indices.endRow(); row++) {
                    long span = arguments[0].longs()[row];
                    for (int i = indices.start(row); i < indices.end(row); i++) {
                        long index = values.longs()[i];
                        int position = ElementPicker.position(span, index);
                        if (position < 0 && strict && !values.isNull(i)) {
                            failures.fail(
                                    row,
                                    () -> ElementPicker.absence(span, index)
                                            + "; gather(indices, true) gives null there");
                        }
                        picks.add(values.isNull(i) ? -1 : position);
                    }
                    picks.endList(out, row);
                }
            }
            picks.finish(arguments[0].elements(), out);
        };
        return body.holding(indices::heapBytes);
    }

    VectorBody repeatBy(DataType listType) {
        Elements values = new Vec(listType, 1).elements();
        return (arguments, count, out, failures) -> {
            for (int row = 0; row < count; row++) {
                long times = arguments[1].longs()[row];
                if (times < 0 || times > ColumnBuilder.MOST_CHUNK_ROWS) {
                    failures.fail(row, () -> "a list cannot have " + times + " elements");
                } else {
                    picks.add(row, 0, times);
                }
                picks.endList(out, row);
            }
            values.pointAt(arguments[0]);
            picks.finish(values, out);
            out.addNulls(arguments[1], count);
        };
    }

    /// The body of `list_flatten_inner`, on lists of this type of list.
    VectorBody flattenInner(DataType inner) {
        LoadedLists lists = new LoadedLists(inner);
        VectorBody body = (arguments, count, out, _) -> {
            for (lists.start(arguments[0], count); lists.next(); ) {
                long[] spans = lists.elements().longs();
                for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                    for (int i = lists.start(row); i < lists.end(row); i++) {
                        picks.add(Vec.offset(spans[i]), 1, Vec.length(spans[i]));
                    }
                    picks.endList(out, row);
                }
            }
            // All the inner lists of a batch point into the same elements.
            picks.finish(lists.elements().elements(), out);
        };
        return body.holding(lists::heapBytes);
    }
}
