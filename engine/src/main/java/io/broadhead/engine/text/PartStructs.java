package io.broadhead.engine.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.expr.DataType;

/// Gives a struct with a field for each of a string's first parts.
final class PartStructs implements VectorBody {
    enum Form {
        /// A missing part is null, and the struct never is.
        FIELDS,
        /// A missing part is empty, and the struct is null if there are no parts.
        MATCH,
        /// A part is its first byte and its length, or null; and the struct is null if there are no parts.
        SPANS
    }

    private final Parts.Finder finder;
    private final Form form;
    private final Parts parts = new Parts();

    PartStructs(Parts.Finder finder, Form form) {
        this.finder = finder;
        this.form = form;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        int fields = ((DataType.Nested) out.type()).children().size();
        for (int i = 0; i < fields && form != Form.SPANS; i++) {
            out.field(i).borrowText(arguments[0]);
        }
        for (int row = 0; row < count; row++) {
            parts.clear();
            if (!arguments[1].isNull(row)) {
                parts.addRow(finder, arguments, row);
            }
            if (parts.size() == 0 && form != Form.FIELDS) {
                out.setNull(row);
                continue;
            }
            for (int i = 0; i < fields; i++) {
                set(out.field(i), row, i < parts.size() ? parts.spans()[i] : -1, arguments[0]);
            }
        }
    }

    private void set(Vec field, int row, long part, Vec strings) {
        if (part < 0 && form != Form.MATCH) {
            field.setNull(row);
        } else if (form == Form.SPANS) {
            int at = field.elements().claim(2);
            field.elements().own().ints()[at] = Vec.offset(part) - Vec.offset(strings.spanAt(row));
            field.elements().own().ints()[at + 1] = Vec.length(part);
            field.longs()[row] = Vec.span(at, 2);
        } else {
            field.longs()[row] = Math.max(part, 0);
        }
    }
}
