package io.broadhead.gpu.sort;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.hash.Numbering;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Dictionary;
import io.broadhead.gpu.table.Picks;
import io.broadhead.gpu.table.Stored;
import java.util.List;

/// Turns plain values into the codes of a dictionary that the device makes.
public final class DictionaryEncoding {
    private DictionaryEncoding() {}

    /// Gives a dictionary to each column whose type promises one. Kernels write such a column plain and read it either
    /// way, so only a result needs this.
    public static DeviceTable ofResult(Work work, DeviceTable table) {
        if (table.columns().stream().noneMatch(DictionaryEncoding::lacksDictionary)) {
            return table;
        }
        DeviceTable rows = table.tightened(work);
        List<DeviceColumn> columns = rows.columns().stream()
                .map(column -> lacksDictionary(column) ? encoded(work, column, rows.rows()) : column)
                .toList();
        return new DeviceTable(rows.schema(), columns, rows.rows());
    }

    private static boolean lacksDictionary(DeviceColumn column) {
        return column.type() instanceof DataType.Dictionary
                && column.source().isEmpty()
                && column.stored().dictionary() == null;
    }

    /// The entries are in order of first appearance. Learning their number takes a round trip.
    private static DeviceColumn encoded(Work work, DeviceColumn column, Count rows) {
        return work.scoped(() -> {
            Buffer validity = column.mayHaveNulls() ? column.validity(work, rows) : Buffer.NONE;
            Numbering numbering = Numbering.of(work, List.of(byBits(column)), validity, rows);
            Buffer codes = numbering.groups().ids(work, rows);

            Picks firstRows = numbering.firstRows().settled(work);
            Stored entries = column.pick(work, firstRows)
                    .gathered(work, firstRows.count())
                    .stored();
            Dictionary dictionary =
                    new Dictionary(entries.values(), firstRows.count().most(), null);
            return new DeviceColumn(
                    column.type(), new Stored(entries.layout(), codes, validity, 0, dictionary, entries.texts()), null);
        });
    }

    /// As keys the two zeros are one value, and so are all NaNs, but decoding must lose nothing.
    private static DeviceColumn byBits(DeviceColumn column) {
        return column.type().decoded() instanceof DataType.Floating
                ? new DeviceColumn(
                        Layout.of(column.type()) == Layout.INT ? DataType.UINT32 : DataType.UINT64,
                        column.storage(),
                        column.picks())
                : column;
    }
}
