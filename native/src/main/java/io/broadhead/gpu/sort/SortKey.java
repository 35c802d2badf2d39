package io.broadhead.gpu.sort;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.SortOrder;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// A column of any flat type and how it orders rows, as `SortKey` in `sort/keys.h`.
public record SortKey(DeviceColumn column, SortOrder order) implements Argument {
    private static final int NO_FLOATS = 3;

    public static SortKey ascending(DeviceColumn column) {
        return new SortKey(column, SortOrder.ASCENDING);
    }

    /// Ascending by a buffer that has a word of an unsigned type for each row.
    public static SortKey unsigned(DataType type, Buffer words) {
        return ascending(DeviceColumn.over(type, words));
    }

    public static List<SortKey> of(DeviceTable table, List<Step.Ordering> keys) {
        return keys.stream()
                .map(key -> new SortKey(table.column(key.column()), key.order()))
                .toList();
    }

    Layout layout() {
        return Layout.of(column.type());
    }

    @Override
    public void writeTo(Words words) {
        column.writeTo(words);
        words.word(sign());
        words.word(column.type().decoded() instanceof DataType.Floating ? floatOrder() : NO_FLOATS);
        words.word(order.descending() ? 1 : 0);
        words.word(order.nullsFirst() ? 1 : 0);
    }

    private long sign() {
        if (column.type().decoded() instanceof DataType.Int integer) {
            return integer.signed() ? 1L << (integer.bits() - 1) : 0;
        }
        return switch (layout()) {
            case INT -> 1L << (Integer.SIZE - 1);
            case LONG, WIDE -> Long.MIN_VALUE;
            case BIT, BYTE, SHORT, VIEW, LIST, STRUCT -> 0;
        };
    }

    private int floatOrder() {
        return switch (order.floats()) {
            case IEEE -> 0;
            case TOTAL -> 1;
            case NAN_LARGEST -> 2;
        };
    }
}
