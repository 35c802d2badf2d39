package io.broadhead.gpu.parquet;

import io.broadhead.engine.device.EncodedScan;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.page.Pages;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Schema;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import java.util.List;

/// Gives the rows of a scan as a table on the device.
public final class PageDecoder {
    private PageDecoder() {}

    /// Reads all of a scan, and adds the dispatches that decode it.
    ///
    /// @throws Declined if it has too many rows or is damaged
    public static DeviceTable run(Work work, Fragment.Encoded leaf) {
        EncodedScan scan = new EncodedScan(leaf.scan(), work.context().memory());
        List<EncodedScan.Rows> parts;
        try (scan) {
            DeviceTable.requireFew(scan.rows());
            parts = read(scan, Long.MAX_VALUE, work.context());
        }
        leaf.meter().note(scan.summary());
        return decode(work, scan.joined(parts));
    }

    /// As [EncodedScan#read].
    ///
    /// @throws Declined if a page is damaged. The CPU words the error, if it needs that page
    public static List<EncodedScan.Rows> read(EncodedScan scan, long rows, Context context) {
        try {
            return scan.read(rows, context);
        } catch (FileException e) {
            throw new Declined(String.valueOf(e.getMessage()));
        }
    }

    public static DeviceTable decode(Work work, EncodedScan.Rows rows) {
        DeviceTable decoded = DeviceTable.of(work, rows.decoded());
        Schema schema = rows.schema();
        return new DeviceTable(
                schema,
                schema.names().stream()
                        .map(name -> rows.pages().get(name) instanceof Pages pages
                                ? work.scoped(() -> ColumnDecoder.decode(work, schema.dtype(name), pages))
                                : decoded.column(name))
                        .toList(),
                decoded.rows());
    }
}
