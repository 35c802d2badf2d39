package io.broadhead.io.dataset;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Cursor;
import io.broadhead.engine.source.Misfit;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.text.Compression;
import io.broadhead.lazy.scan.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One file's part in a reading of a dataset.
///
/// How many morsels a file has shows only once it is open, and a dataset may have more files than can be open at once.
/// So it gets a number of *shares* by its size, among which its morsels are divided. The thread that first comes to
/// one opens it, and the last to leave closes it.
final class FileScan {
    /// Text comes in morsels of a size in bytes. The last share takes all that are left, so there should be enough.
    private static final long BYTES_PER_SHARE = 512 << 10;

    private static final long ROWS_PER_SHARE = 128 << 10;
    private static final int MOST_PACKING = 4;

    /// What a query asks of every file.
    ///
    /// @param fields the parts of the columns that are needed, or null for all
    record Request(
            Dataset dataset,
            Schema columns,
            FileHints hints,
            @Nullable Set<FieldPath> fields,
            MemoryBudget memory) {}

    /// @param stored the columns that are read from the file, in its own types
    record Open(Scan scan, Schema stored, MemoryBudget memory) {}

    /// The morsels from `first` up to `end`.
    record Share(int first, int end) {}

    private final Request request;
    private final int index;
    private final DataFile file;
    private final int shares;
    private int unfinished;
    private @Nullable Open open;
    private long rowsLeftOut = -1;

    /// The first morsel that is known to lie past the end of a text.
    private final AtomicInteger end = new AtomicInteger(Integer.MAX_VALUE);

    FileScan(Request request, int index, int mostShares) {
        this.request = request;
        this.index = index;
        this.file = request.dataset.files().get(index);
        this.shares = Math.clamp(wantedShares(), 1, mostShares);
        this.unfinished = shares;
    }

    private long wantedShares() {
        if (TableSource.isCutForTests()) {
            return 3;
        }
        if (!file.format().isText() && !request.dataset.hasGivenSchema()) {
            return Math.ceilDiv(file.source().estimatedRows(), ROWS_PER_SHARE);
        }
        boolean packed = Compression.byName(file.entry().path()) != Compression.NONE;
        return Math.ceilDiv(file.entry().size() * (packed ? MOST_PACKING : 1), BYTES_PER_SHARE);
    }

    static FileException outdated(String subject) {
        String change = "the columns of " + subject + " have changed since the query was planned";
        return new FileException(change, new Misfit(change, _ -> {}));
    }

    int index() {
        return index;
    }

    String name() {
        return file.name();
    }

    int shares() {
        return shares;
    }

    synchronized Open open() {
        if (open == null) {
            if (!request.dataset.isCurrent(index)) {
                throw outdated(file.name());
            }
            Source source = request.dataset.source(index);
            open = open(source, request.memory.child());
            rowsLeftOut = isCounted(open.scan) && request.hints.hasConditions() && source.acceptsHints()
                    ? Math.max(
                            0,
                            source.estimatedRows()
                                    - open.scan.morsels().stream()
                                            .mapToLong(Scan.Morsel::rows)
                                            .sum())
                    : 0;
        }
        return open;
    }

    private Open open(Source source, MemoryBudget memory) {
        Schema own = source.schema();
        Schema stored = storedColumns(own);
        Source narrowed = request.fields == null ? source : source.needingOnly(neededFields(request.fields, stored));
        List<Term> hints = source.acceptsHints() ? request.hints.inTermsOf(index, own) : List.of();
        return new Open(narrowed.open(stored, hints, memory), stored, memory);
    }

    private Schema storedColumns(Schema own) {
        List<String> names = new ArrayList<>();
        for (String name : request.columns.names()) {
            if (request.dataset.pathColumn(name) != null) {
                continue;
            }
            if (own.contains(name)) {
                names.add(name);
            } else if (!request.dataset.allowsMissingColumns()) {
                throw new FileException("cannot read " + file.name() + ": it lacks the column " + Quoting.quote(name)
                        + DatasetSettings.ALLOW_MISSING);
            }
        }
        return own.select(names);
    }

    /// A column that is converted may not have the fields that are asked for, so it is read whole.
    private Set<FieldPath> neededFields(Set<FieldPath> fields, Schema stored) {
        return fields.stream()
                .filter(field -> stored.contains(field.column()))
                .map(field -> stored.dtype(field.column()).equals(request.columns.dtype(field.column()))
                        ? field
                        : FieldPath.of(field.column()))
                .collect(Collectors.toSet());
    }

    private static boolean isCounted(Scan scan) {
        return scan.morsels().isEmpty() || !scan.morsels().getFirst().equals(Scan.Morsel.UNKNOWN);
    }

    /// Morsels that are found by reading must be sought in order, so each share but the last has one of those.
    Share share(int share, Scan scan) {
        int count = Math.min(scan.morsels().size(), end.get());
        return isCounted(scan)
                ? new Share(
                        Math.toIntExact(Math.ceilDiv((long) count * share, shares)),
                        Math.toIntExact(Math.ceilDiv(count * (share + 1L), shares)))
                : new Share(Math.min(share, count), share == shares - 1 ? count : Math.min(share + 1, count));
    }

    /// Says that the text has no such morsel, so that later shares need not look.
    void endsBefore(int morsel) {
        end.accumulateAndGet(morsel, Math::min);
    }

    synchronized void finishShare() {
        if (--unfinished == 0) {
            close();
        }
    }

    synchronized void close() {
        if (open instanceof Open(Scan scan, var _, MemoryBudget memory)) {
            open = null;
            try (memory) {
                scan.close();
            }
        }
    }

    /// How many rows the file's statistics ruled out, or -1 if it was never opened.
    synchronized long rowsLeftOut() {
        return rowsLeftOut;
    }

    /// Reads the file until it has no more to learn of its columns' types. Other failures are left to the query, which
    /// may not come to them.
    void settle(Context context) {
        while (true) {
            try (MemoryBudget memory = context.memory().child()) {
                readAll(open(request.dataset.source(index), memory), context);
                return;
            } catch (FileException failure) {
                if (!(failure.getCause() instanceof Misfit misfit)) {
                    return;
                }
                misfit.widen(context);
            }
        }
    }

    private static void readAll(Open reading, Context context) {
        try (Scan scan = reading.scan) {
            Job job = new Job(context, scan.morsels().size());
            job.run(() -> {
                Cursor cursor = new Cursor(scan, reading.stored.size());
                Batch batch = new Batch(reading.stored.size(), cursor, cursor::sourceRow);
                return morsel -> {
                    if (cursor.seek(morsel) == null) {
                        job.skipFrom(morsel);
                        return;
                    }
                    while (cursor.next(batch)) {
                        IntStream.range(0, reading.stored.size()).forEach(batch::column);
                    }
                };
            });
        }
    }
}
