package io.broadhead.engine.nested;

import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Progression;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.List;

/// Joins each row's lists and single values into one list.
final class ListConcat implements VectorBody {
    /// A map lies as a list does, and yet is a single value here.
    private final boolean[] isList;

    private final Vec pool;
    private final Vec joined;
    private int[] positions = {};

    ListConcat(List<DataType> parts, DataType listType) {
        isList = new boolean[parts.size()];
        for (int i = 0; i < isList.length; i++) {
            isList[i] = parts.get(i).decoded() instanceof DataType.ListOf;
        }
        pool = new Vec(listType, 1);
        joined = new Vec(Layout.children(listType).getFirst(), 1);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        pool.clear();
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
        int room = pooled.own().capacity() + Progression.SLACK;
        positions = positions.length < room ? new int[room] : positions;
        int end = 0;
        for (int row = 0; row < count; row++) {
            int start = end;
            for (int i = 0; i < arguments.length; i++) {
                int length = isList[i] ? Vec.length(arguments[i].longs()[row]) : 1;
                Progression.write(next[i], 1, length, positions, end);
                next[i] += length;
                end += length;
            }
            out.longs()[row] = Vec.span(start, end - start);
        }
        joined.ensureCapacity(pooled.own().capacity());
        out.elements().pointAt(joined.gather(pooled.own(), positions, end));
        for (int i = 0; i < arguments.length; i++) {
            if (isList[i]) {
                out.addNulls(arguments[i], count);
            }
        }
    }

    @Override
    public long heapBytes() {
        return pool.heapBytes() + joined.heapBytes() + (long) Integer.BYTES * positions.length;
    }
}
