package io.broadhead.engine.device;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.page.Pages;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Cursor;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Schemas;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// One reading of a scan that leaves the decoding of its pages to a GPU. The CPU decodes the columns that the source
/// does not offer so.
public final class EncodedScan implements AutoCloseable {
    /// What was read.
    ///
    /// @param decoded the columns that the CPU decoded, of which there may be none
    /// @param pages the other columns, by name
    public record Rows(Schema schema, Table decoded, Map<String, Pages> pages) {}

    /// The morsels from `first` up to `end`.
    private record Task(int first, int end, long rows) {}

    private final Schema schema;
    private final Schema columns;
    private final List<String> encoded;
    private final Schema decoded;
    private final Scan scan;
    private final List<Task> tasks;
    private int tasksRead;

    /// The cursors that no thread has, and whose buffers the next can use again.
    private final Queue<Cursor> idle = new ConcurrentLinkedQueue<>();

    /// Opens the source and applies the step's hints, but reads no page.
    public EncodedScan(Step.Scan step, MemoryBudget memory) {
        Source source = (Source) step.source();
        this.schema = step.schema();
        this.columns = step.sourceColumns();
        this.encoded = columns.names().stream().filter(source::offersPages).toList();
        this.decoded = Schemas.filter(schema, name -> !encoded.contains(name));
        this.scan = source.open(columns, step.hints(), memory);
        this.tasks = tasks(scan.morsels(), source.estimatedRows());
    }

    /// Whether the source offers the pages of any column that the step reads. No file is opened.
    public static boolean isOffered(Step.Scan step) {
        return step.sourceColumns().names().stream().anyMatch(((Source) step.source())::offersPages);
    }

    /// Short morsels share a task, since they may share pages too. Unknown ones are taken to be of one length.
    private static List<Task> tasks(List<Scan.Morsel> morsels, long sourceRows) {
        List<Task> tasks = new ArrayList<>();
        int first = 0;
        long rows = 0;
        for (int end = 1; end <= morsels.size(); end++) {
            Scan.Morsel morsel = morsels.get(end - 1);
            boolean unknown = morsel.equals(Scan.Morsel.UNKNOWN);
            rows += unknown ? Math.ceilDiv(sourceRows, morsels.size()) : morsel.rows();
            if (unknown || rows >= TableSource.morselRows() / 2 || end == morsels.size()) {
                tasks.add(new Task(first, end, rows));
                first = end;
                rows = 0;
            }
        }
        return tasks;
    }

    /// About how many rows it has.
    public long rows() {
        return tasks.stream().mapToLong(Task::rows).sum();
    }

    public boolean hasMore() {
        return tasksRead < tasks.size();
    }

    /// Reads and decompresses the pages of about so many more rows into the context's memory, on all threads.
    ///
    /// @return the rows in parts, which cannot be cut any finer
    /// @throws FileException if a page is damaged, even one that the CPU would not have needed
    public List<Rows> read(long rows, Context context) {
        List<Task> next = tasks.subList(tasksRead, tasks.size());
        int count = within(rows, next, Task::rows);
        tasksRead += count;
        Context each = count < context.threads() ? context : context.onOneThread();
        return context.map(count, task -> read(next.get(task), each));
    }

    /// How many of the first parts have at most so many rows together, but at least one if there is any.
    public static <T> int within(long rows, List<T> parts, ToLongFunction<T> rowsOf) {
        long left = rows;
        for (int count = 0; count < parts.size(); count++) {
            left -= rowsOf.applyAsLong(parts.get(count));
            if (left < 0) {
                return Math.max(1, count);
            }
        }
        return parts.size();
    }

    /// The rows of each part in turn.
    public Rows joined(List<Rows> parts) {
        return new Rows(
                schema,
                Table.concat(decoded, parts.stream().map(Rows::decoded).toList()),
                encoded.stream()
                        .collect(Collectors.toMap(
                                name -> name,
                                name -> Pages.concat(parts.stream()
                                        .map(part -> part.pages.get(name))
                                        .toList()))));
    }

    private Rows read(Task task, Context context) {
        Cursor cursor = idle.poll() instanceof Cursor rested ? rested : new Cursor(scan, columns.size());
        List<Table> tables = IntStream.range(task.first, task.end)
                .mapToObj(morsel -> decode(cursor, morsel, context))
                .toList();
        List<Pages> pages = context.map(
                encoded.size(),
                i -> scan.pages(columns.indexOf(encoded.get(i)), task.first, task.end, context.memory()));
        idle.add(cursor);
        return new Rows(
                schema,
                Table.concat(decoded, tables),
                IntStream.range(0, encoded.size()).boxed().collect(Collectors.toMap(encoded::get, pages::get)));
    }

    private Table decode(Cursor cursor, int morsel, Context context) {
        long rows = requireNonNull(cursor.seek(morsel)).rows();
        if (decoded.size() == 0) {
            return new Table(decoded, List.of(), rows);
        }
        int[] positions = decoded.names().stream().mapToInt(schema::indexOf).toArray();
        TableBuilder table = new TableBuilder(decoded, context.memory(), rows);
        Batch batch = new Batch(schema.size(), cursor, cursor::sourceRow);
        while (cursor.next(batch)) {
            context.checkCancelled();
            table.append(column -> batch.column(positions[column]), batch.size());
        }
        return table.finish();
    }

    /// What `profile()` says of this reading, once it is closed.
    public String summary() {
        return scan.summary() + "; the GPU decoded " + encoded.size() + " of " + columns.size() + " columns";
    }

    @Override
    public void close() {
        scan.close();
    }
}
