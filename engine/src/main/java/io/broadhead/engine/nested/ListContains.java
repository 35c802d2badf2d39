package io.broadhead.engine.nested;

import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;

/// Looks for each row's value among the elements of its list.
final class ListContains implements VectorBody {
    private final ElementCursor cursor;
    private final ValueOrder elements;
    private final ValueOrder sought;

    ListContains(DataType element) {
        cursor = new ElementCursor(element);
        elements = new ValueOrder(element);
        sought = new ValueOrder(element);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        int[] found = out.ints();
        Arrays.fill(found, 0, count, 0);
        sought.load(arguments[1], count);
        for (cursor.start(arguments[0], null, count); cursor.next(); ) {
            elements.load(cursor.values(), cursor.size());
            for (int i = 0; i < cursor.size(); i++) {
                int row = cursor.owners()[i];
                found[row] |= elements.compare(i, sought, row) == 0 ? 1 : 0;
            }
        }
        out.addNulls(arguments[0], count);
    }
}
