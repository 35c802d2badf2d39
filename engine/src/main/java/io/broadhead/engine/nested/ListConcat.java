package io.broadhead.engine.nested;

import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// Joins each row's lists and single values into one list.
final class ListConcat implements VectorBody {
    private final Vec pool;
    private int[] positions = {};

    ListConcat(DataType listType) {
        pool = new Vec(listType, 1);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        pool.clearText();
        Elements pooled = pool.elements();
        int[] next = new int[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i].layout() == Layout.LIST) {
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
                for (int left = arguments[i].layout() == Layout.LIST
                                ? Vec.length(arguments[i].longs()[row])
                                : 1;
                        left > 0;
                        left--) {
                    positions[end++] = next[i]++;
                }
            }
            out.longs()[row] = Vec.span(start, end - start);
        }
        out.elements().pick(pooled.own(), positions, end);
        for (Vec argument : arguments) {
            if (argument.layout() == Layout.LIST) {
                out.addNulls(argument, count);
            }
        }
    }

    @Override
    public long heapBytes() {
        return pool.heapBytes() + (long) Integer.BYTES * positions.length;
    }
}
