package io.broadhead.gpu.hash;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Picks;
import java.util.List;

/// The group of each row, where groups are numbered in order of first appearance.
///
/// @param ids a 32-bit word for each row
/// @param firstRows the first row of each group, ascending. Its count is that of the groups
public record GroupIds(Buffer ids, Picks firstRows) implements Argument {
    /// Rows are in one group if all their keys are the same, as `hash/keys.h` compares them.
    public static GroupIds of(Work work, List<DeviceColumn> keys, Count rows) {
        return work.scoped(() -> {
            Numbering numbering = Numbering.of(work, keys, Buffer.NONE, rows);
            return new GroupIds(numbering.groups().ids(work, rows), numbering.firstRows());
        });
    }

    /// The same, for the kernels that take `Groups`.
    public Groups groups(Work work) {
        return Groups.listed(Buffer.NONE, ids, work.tighten(firstRows.count()));
    }

    /// As `{ GLOBAL const uint* ids; GLOBAL const uint* first_rows; Count groups; }`.
    @Override
    public void writeTo(Words words) {
        words.address(ids);
        firstRows.writeTo(words);
    }
}
