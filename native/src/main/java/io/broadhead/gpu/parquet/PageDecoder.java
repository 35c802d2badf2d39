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

/// Gives the rows of a scan as a table on the device.
public final class PageDecoder {
    private PageDecoder() {}

    /// Reads the scan, and adds the dispatches that decode it.
    ///
    /// @throws Declined if the scan has too many rows or is damaged. The CPU words the error, if it needs that page
    public static DeviceTable run(Work work, Fragment.Encoded leaf) {
        EncodedScan.Rows rows = read(leaf, work.context());
        DeviceTable decoded = DeviceTable.of(work, rows.decoded());
        Schema schema = leaf.scan().schema();
        return new DeviceTable(
                schema,
                schema.names().stream()
                        .map(name -> rows.pages().get(name) instanceof Pages pages
                                ? work.scoped(() -> ColumnDecoder.decode(work, schema.dtype(name), pages))
                                : decoded.column(name))
                        .toList(),
                decoded.rows());
    }

    private static EncodedScan.Rows read(Fragment.Encoded leaf, Context context) {
        EncodedScan scan = new EncodedScan(leaf.scan(), context.memory());
        EncodedScan.Rows rows;
        try (scan) {
            DeviceTable.requireFew(scan.rows());
            rows = scan.read(context);
        } catch (FileException e) {
            throw new Declined(String.valueOf(e.getMessage()));
        }
        leaf.meter().note(scan.summary());
        return rows;
    }
}
