package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.pipeline.Computed;
import io.broadhead.engine.query.Feed;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.OutputFiles;
import io.broadhead.io.format.Format;
import io.broadhead.io.rows.RowSizes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Writes rows to a folder for each combination of their keys' values, and leaves the keys out of the files.
///
/// Rows are held until they fill the room that they have, and then each partition among them gets one file. So neither
/// memory nor open files grow with the partitions.
public final class PartitionedWriter {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Schema schema;
    private final List<String> keys;
    private final List<String> stored;
    private final Format format;
    private final StagedFolder folder;
    private final Context context;

    /// The files of one write are told from all others by this, and sort after those of earlier ones.
    private final String prefix = "part-" + STAMP.format(Instant.now()) + "-"
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());

    private final List<Table> held = new ArrayList<>();
    private long heldBytes;
    private int rounds;

    private PartitionedWriter(Schema schema, List<String> keys, Format format, StagedFolder folder, Context context) {
        this.schema = schema;
        this.keys = keys;
        this.stored =
                schema.names().stream().filter(name -> !keys.contains(name)).toList();
        this.format = format;
        this.folder = folder;
        this.context = context;
    }

    public static void write(Feed feed, Path root, List<String> keys, Format format, OldFiles existing) {
        check(feed.schema(), keys);
        OutputFiles.guard(Quoting.quote(root.toString()), () -> {
            Context context = feed.newContext();
            try (MemoryBudget _ = context.memory();
                    StagedFolder folder = new StagedFolder(root, keys, format.ending(), existing, context)) {
                PartitionedWriter writer = new PartitionedWriter(feed.schema(), keys, format, folder, context);
                feed.pour(context, rows -> writer.append(rows, feed.roomBytes()));
                writer.flush();
                if (writer.rounds == 0 && (existing == OldFiles.REFUSE || existing == OldFiles.REPLACE)) {
                    writer.keepColumns();
                }
                folder.commit();
            }
        });
    }

    private static void check(Schema schema, List<String> keys) {
        for (String key : keys) {
            if (key.isEmpty() || schema.dtype(key).decoded() instanceof DataType.Nested) {
                throw new InvalidQueryException("the column " + Quoting.quote(key) + " of type " + schema.dtype(key)
                        + " cannot name a folder; partition by columns that have a name and a single value");
            }
            var _ = asText(key, schema);
        }
        if (keys.size() == schema.size()) {
            throw new InvalidQueryException("a partitioned write needs a column besides its keys " + keys);
        }
    }

    private static Term asText(String column, Schema schema) {
        return Casts.explicit(new Term.Column(column, schema.dtype(column)), DataType.STRING, true);
    }

    private void append(Table rows, long room) {
        long bytes = RowSizes.of(rows);
        held.add(rows);
        if (heldBytes + bytes >= room) {
            flush();
        } else {
            context.memory().reserve(bytes);
            heldBytes += bytes;
        }
    }

    private void flush() {
        Table rows = Table.concat(schema, held);
        held.clear();
        for (long start = 0; start < rows.rows(); start += ColumnBuilder.MOST_CHUNK_ROWS) {
            try (MemoryBudget scratch = context.memory().child()) {
                writeRound(rows.slice(start, ColumnBuilder.MOST_CHUNK_ROWS), context.with(scratch));
            }
            rounds++;
        }
        context.memory().release(heldBytes);
        heldBytes = 0;
    }

    private void writeRound(Table rows, Context round) {
        // The two zeros are one key, and two folders.
        List<Term> exact = keys.stream()
                .map(key -> schema.dtype(key).decoded() instanceof DataType.Floating
                        ? asText(key, schema)
                        : new Term.Column(key, schema.dtype(key)))
                .toList();
        Table values = Computed.table(rows, exact, round);
        GroupIds groups = GroupIds.of(values, values.schema().names(), round);
        Table names = Computed.table(
                Gather.rows(values, groups.firstRows(), round),
                values.schema().names().stream()
                        .map(key -> asText(key, values.schema()))
                        .toList(),
                round);
        Partitions order = Partitions.of(groups, round);
        Table arranged =
                groups.areAdjacent() ? rows.select(stored) : Gather.rows(rows.select(stored), order.rows(), round);
        IntFunction<Table> part = group ->
                arranged.slice(order.starts()[group], (long) order.starts()[group + 1] - order.starts()[group]);

        // A large partition takes all threads, and the small ones take one each.
        Map<Boolean, List<Integer>> isLarge = IntStream.range(0, groups.count())
                .boxed()
                .collect(Collectors.partitioningBy(group ->
                        order.starts()[group + 1] - order.starts()[group] > rows.rows() / (2L * round.threads())));
        requireNonNull(isLarge.get(true))
                .forEach(group -> writeFile(partitions(names, group), part.apply(group), round));
        List<Integer> small = requireNonNull(isLarge.get(false));
        new Job(round, small.size())
                .run(() ->
                        i -> writeFile(partitions(names, small.get(i)), part.apply(small.get(i)), round.onOneThread()));
    }

    private List<Partition> partitions(Table names, int group) {
        return IntStream.range(0, keys.size())
                .mapToObj(key -> Partition.of(
                        keys.get(key), (String) names.columns().get(key).get(group)))
                .toList();
    }

    /// With no rows there is no partition, so an empty file in that of nulls tells a scan the columns.
    private void keepColumns() {
        writeFile(
                keys.stream().map(key -> Partition.of(key, null)).toList(),
                Table.concat(schema.select(stored), List.of()),
                context);
    }

    private void writeFile(List<Partition> partitions, Table rows, Context workers) {
        String name = String.format(Locale.ROOT, "%s-%05d%s", prefix, rounds, format.ending());
        try (MemoryBudget memory = workers.memory().child()) {
            folder.write(
                    partitions, name, out -> format.write(Feed.of(rows), Path.of(name), out, workers.with(memory)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
