package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.Schema;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// Copies all of a scan that stores its columns apart. Each task takes a band of columns through one morsel, so what
/// it decodes stays in the cache, and a wide table of one morsel still keeps every thread busy.
final class BandedRead {
    private static final long FEWEST_VALUES_TO_SHARE = 1 << 16;

    /// A task is light if this many like it would not outweigh the scan.
    private static final int LIGHT_TASKS = 128;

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
            int[] order = heaviestFirst();
            new Job(shares ? context : context.onOneThread(), order.length).run(() -> {
                Scan.Reader reader = scan.newReader();
                return task -> copy(reader, order[task] / bands, order[task] % bands * width);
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

    /// A heavy task that started late would leave the other threads idle. The light ones stay in the source's order.
    private int[] heaviestFirst() {
        double[] weights = new double[Math.multiplyExact(parts.length, bands)];
        for (int morsel = 0; morsel < parts.length; morsel++) {
            for (int column = 0; column < schema.size(); column++) {
                weights[morsel * bands + column / width] += scan.weight(morsel, column);
            }
        }
        double light = Arrays.stream(weights).sum() / LIGHT_TASKS;
        return IntStream.range(0, weights.length)
                .boxed()
                .sorted(Comparator.comparingDouble(task -> -Math.max(light, weights[task])))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private void copy(Scan.Reader reader, int morsel, int first) {
        ColumnBuilder[] builders = new ColumnBuilder[Math.min(width, schema.size() - first)];
        long rows = scan.morsels().get(morsel).rows();
        Arrays.setAll(builders, i -> new ColumnBuilder(schema.dtypes().get(first + i), context.memory(), rows));
        reader.seek(morsel, first, first + builders.length);
        while (copySome(reader, first, builders)) {
            context.checkCancelled();
        }
        for (int i = 0; i < builders.length; i++) {
            parts[morsel][first + i] = builders[i].finish();
        }
    }

    /// Copies a chunk or a batch, and says whether there was one.
    private boolean copySome(Scan.Reader reader, int first, ColumnBuilder[] builders) {
        if (builders.length == 1 && reader.nextChunk(context.memory()) instanceof Chunk chunk) {
            builders[0].append(chunk);
            return true;
        }
        int size = reader.next();
        for (int i = 0; size > 0 && i < builders.length; i++) {
            builders[i].append(Calls.load(reader, first + i, null, size), size);
        }
        return size > 0;
    }
}
