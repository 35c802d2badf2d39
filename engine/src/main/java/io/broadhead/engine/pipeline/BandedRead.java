package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Copies all of a scan that stores its columns apart. Each task takes a band of columns through one morsel, so what
/// it decodes stays in the cache, and a wide table of one morsel still keeps every thread busy.
final class BandedRead {
    private static final long FEWEST_VALUES_TO_SHARE = 1 << 16;

    private final Scan scan;
    private final Schema schema;
    private final Context context;
    private final int width;
    private final int bands;
    private final Column[][] parts;

    BandedRead(Scan scan, Schema schema, Context context) {
        this.scan = scan;
        this.schema = schema;
        this.context = context;
        this.width = scan.bandWidth();
        this.bands = Math.ceilDiv(schema.size(), width);
        this.parts = new Column[scan.morsels().size()][schema.size()];
    }

    /// Reads the scan, and closes it.
    Table run() {
        try (scan) {
            long rows = scan.morsels().stream().mapToLong(Scan.Morsel::rows).sum();
            boolean shares = rows >= FEWEST_VALUES_TO_SHARE / schema.size() || TableSource.isCutForTests();
            new Job(shares ? context : context.onOneThread(), Math.multiplyExact(parts.length, bands)).run(() -> {
                Scan.Reader reader = scan.newReader();
                return task -> copy(reader, task / bands, task % bands * width);
            });
            return Table.concat(
                    schema,
                    IntStream.range(0, parts.length)
                            .mapToObj(i -> new Table(
                                    schema,
                                    List.of(parts[i]),
                                    scan.morsels().get(i).rows()))
                            .toList());
        }
    }

    private void copy(Scan.Reader reader, int morsel, int first) {
        ColumnBuilder[] builders = new ColumnBuilder[Math.min(width, schema.size() - first)];
        long rows = scan.morsels().get(morsel).rows();
        Arrays.setAll(builders, i -> new ColumnBuilder(schema.dtypes().get(first + i), context.memory(), rows));
        reader.seek(morsel, first, first + builders.length);
        for (int size = reader.next(); size > 0; size = reader.next()) {
            context.checkCancelled();
            for (int i = 0; i < builders.length; i++) {
                builders[i].append(Calls.load(reader, first + i, null, size), size);
            }
        }
        for (int i = 0; i < builders.length; i++) {
            parts[morsel][first + i] = builders[i].finish();
        }
    }
}
