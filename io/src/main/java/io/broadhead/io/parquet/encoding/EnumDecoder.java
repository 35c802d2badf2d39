package io.broadhead.io.parquet.encoding;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import org.jspecify.annotations.Nullable;

/// Plain strings, as the codes of an enum's categories.
final class EnumDecoder implements ValueDecoder {
    private final DataType.Categories categories;
    private final ValueDecoder strings;
    private final Vec names = new Vec(DataType.STRING, 1);

    EnumDecoder(DataType.Categories categories, ValueDecoder strings) {
        this.categories = categories;
        this.strings = strings;
    }

    @Override
    public void read(int start, int @Nullable [] rows, int count, Vec out) {
        names.ensureCapacity(out.capacity());
        strings.read(start, rows, count, names);
        for (int i = 0; i < count; i++) {
            out.ints()[i] = categories.codeOf((String) requireNonNull(names.get(i)));
            Unreadable.check(out.ints()[i] >= 0, "a string is not among its enum's categories");
        }
    }
}
