package io.broadhead.gpu.hash;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.List;

/// Any number of flat columns that are the keys of their rows, as `Keys` in `hash/keys.h`.
public record KeyColumns(List<DeviceColumn> columns) implements Argument {
    @Override
    public void writeTo(Words words) {
        words.array(columns.stream().map(Key::of).toList());
        words.word(columns.size());
    }
}
