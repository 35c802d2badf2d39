package io.broadhead.engine.text;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.nested.VectorBody;

/// Gives a list of each string's parts, or a list of integers with the byte at which each starts.
final class PartLists implements VectorBody {
    private final Parts.Finder finder;
    private final Parts parts = new Parts();

    PartLists(Parts.Finder finder) {
        this.finder = finder;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        long[] lists = out.longs();
        parts.clear();
        for (int row = 0; row < count; row++) {
            int first = parts.size();
            parts.addRow(finder, arguments, row);
            lists[row] = Vec.span(first, parts.size() - first);
        }
        var _ = out.elements().claim(parts.size());
        Vec elements = out.elements().own();
        if (elements.layout() == Layout.VIEW) {
            elements.borrowText(arguments[0]);
            System.arraycopy(parts.spans(), 0, elements.longs(), 0, parts.size());
            return;
        }
        for (int row = 0, part = 0; row < count; row++) {
            for (int end = part + Vec.length(lists[row]); part < end; part++) {
                elements.ints()[part] = Vec.offset(parts.spans()[part]) - Vec.offset(arguments[0].spanAt(row));
            }
        }
    }

    @Override
    public long heapBytes() {
        return parts.heapBytes();
    }
}
