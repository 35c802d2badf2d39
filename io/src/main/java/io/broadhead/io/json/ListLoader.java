package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Loads lists from arrays, and maps from objects or from arrays of keys with values.
final class ListLoader extends Loader {
    private final Loader element;
    private final boolean isMap;
    private int[] elements = {};

    ListLoader(Shape shape) {
        super(shape);
        this.element = Loaders.of(shape.parts().getFirst());
        this.isMap = shape.type().decoded() instanceof DataType.MapOf;
    }

    @Override
    void convert(Values values, Vec out) {
        Node inner = values.node().element();
        int total = 0;
        for (int row = 0, end = 0; row < values.count(); row++) {
            if (takesNull(values.words(), row, out)) {
                continue;
            }
            Kind kind = Kind.of(values.text(), values.words()[row]);
            int first = inner.firstOf(values.entries()[row], end);
            end = inner.firstOf(values.entries()[row] + 1, first);
            if (!(isMap ? kind.isContainer() : kind == Kind.ARRAY) || !admits(end - first)) {
                throw refusal(values, row);
            }
            values.words()[row] = Vec.span(total, end - first);
            total = append(first, end, total);
        }
        var _ = out.elements().claim(total);
        element.load(values.text(), inner, elements, total, out.elements().own());
        if (isMap) {
            checkKeys(values, out.elements().own().field(0));
        }
    }

    private boolean admits(int length) {
        return !(Refined.core(shape.type()) instanceof Refined.FixedList fixed) || fixed.size() == length;
    }

    private int append(int first, int end, int at) {
        int total = at + end - first;
        elements = elements.length < total ? Arrays.copyOf(elements, Math.max(total, 2 * elements.length)) : elements;
        for (int i = at; i < total; i++) {
            elements[i] = first + i - at;
        }
        return total;
    }

    private void checkKeys(Values maps, Vec keys) {
        for (int row = 0; keys.validity() != null && row < maps.count(); row++) {
            int first = Vec.offset(maps.words()[row]);
            if (IntStream.range(first, first + Vec.length(maps.words()[row])).anyMatch(keys::isNull)) {
                throw refusal(maps, row, "has an entry with no key");
            }
        }
    }

    @Override
    long heapBytes() {
        return super.heapBytes() + (long) Integer.BYTES * elements.length + element.heapBytes();
    }
}
