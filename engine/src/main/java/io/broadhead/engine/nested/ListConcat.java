package io.broadhead.engine.nested;

import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.List;

/// Joins each row's lists and single values into one list.
final class ListConcat implements VectorBody {
    /// A map lies as a list does, and yet is a single value here.
    private final boolean[] isList;

    private final Vec pool;
    private int[] positions = {};

    ListConcat(List<DataType> parts, DataType listType) {
        isList = new boolean[parts.size()];
        for (int i = 0; i < isList.length; i++) {
            isList[i] = parts.get(i).decoded() instanceof DataType.ListOf;
        }
        pool = new Vec(listType, 1);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        pool.clearText();
        Elements pooled = pool.elements();
        int[] next = new int[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            if (isList[i]) {
                next[i] = pooled.append(arguments[i], null, count);
            } else {
                next[i] = pooled.claim(count);
                pooled.own().append(next[i], arguments[i], Vec.firstRows(count), count);
            }
        }
        positions = positions.length < pooled.own().capacity()
                ? new int[pooled.own().capacity()]
                : positions;
        int end = 0;
        for (int row = 0; row < count; row++) {
            int start = end;
            for (int i = 0; i < arguments.length; i++) {
                for (int left = isList[i] ? Vec.length(arguments[i].longs()[row]) : 1; left > 0; left--) {
                    positions[end++] = next[i]++;
                }
            }
            out.longs()[row] = Vec.span(start, end - start);
        }
        out.elements().pick(pooled.own(), positions, end);
        for (int i = 0; i < arguments.length; i++) {
            if (isList[i]) {
                out.addNulls(arguments[i], count);
            }
        }
    }

    @Override
    public long heapBytes() {
        return pool.heapBytes() + (long) Integer.BYTES * positions.length;
    }
}
