package io.broadhead.engine.nested;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// A batch of lists with all their elements on the heap, one list after another, for functions that compare
/// them.
final class LoadedLists {
    private final Vec lists;
    private final ValueOrder order;
    private int size;

    LoadedLists(DataType listType) {
        lists = new Vec(listType, 1);
        order = new ValueOrder(Layout.children(listType).getFirst());
    }

    void load(Vec source, int count) {
        lists.ensureCapacity(count);
        lists.clearText();
        lists.append(0, source, Vec.firstRows(count), count);
        size = count == 0 ? 0 : end(count - 1);
    }

    int start(int row) {
        return Vec.offset(lists.longs()[row]);
    }

    int end(int row) {
        return start(row) + Vec.length(lists.longs()[row]);
    }

    /// How many elements there are.
    int size() {
        return size;
    }

    Vec elements() {
        return lists.elements().own();
    }

    ValueOrder order() {
        return order.load(elements(), size);
    }

    long heapBytes() {
        return lists.heapBytes() + order.heapBytes();
    }
}
