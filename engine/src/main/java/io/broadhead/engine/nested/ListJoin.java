package io.broadhead.engine.nested;

import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.BitSet;

/// Joins the strings of each list.
final class ListJoin implements VectorBody {
    private final boolean ignoresNulls;
    private final ElementCursor cursor = new ElementCursor(DataType.STRING);
    private final BitSet spoiled = new BitSet();

    ListJoin(boolean ignoresNulls) {
        this.ignoresNulls = ignoresNulls;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec separators = arguments[1];
        Arrays.fill(out.longs(), 0, count, 0);
        spoiled.clear();
        int started = -1;
        for (cursor.start(arguments[0], null, count); cursor.next(); ) {
            Vec pieces = cursor.values();
            for (int i = 0; i < cursor.size(); i++) {
                int row = cursor.owners()[i];
                if (pieces.isNull(i)) {
                    spoiled.set(row, !ignoresNulls);
                    continue;
                }
                if (row == started) {
                    out.extendText(row, separators.bytes(), separators.spanAt(row));
                }
                out.extendText(row, pieces.bytes(), pieces.spanAt(i));
                started = row;
            }
        }
        spoiled.stream().forEach(out::setNull);
    }
}
