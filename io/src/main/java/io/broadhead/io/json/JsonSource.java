package io.broadhead.io.json;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Misfit;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.text.TextInput;
import io.broadhead.io.text.TextMorsels;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/// JSON text as a source. Its schema is provisional until all rows have been seen.
public final class JsonSource implements Source {
    /// A block gives each column a chunk, so with many columns it is made larger, to keep the chunks worth their cost.
    private static final int BYTES_PER_COLUMN = 32 << 10;
    private static final int FEWEST_CHUNK_BYTES = 1 << 20;
    private static final int MOST_CHUNK_BYTES = 4 << 20;

    private final TextInput input;
    private final JsonSettings settings;
    private Object stamp;
    private boolean surveyed;
    private volatile Inference inference;

    private JsonSource(TextInput input, JsonSettings settings) {
        this.input = input;
        this.settings = settings;
        this.stamp = input.stamp();
        this.inference = Survey.sample(input, settings);
    }

    static JsonSource of(Path file, JsonSettings settings) {
        return new JsonSource(TextInput.of(file, settings.charset(), true), settings);
    }

    public static JsonSource of(byte[] bytes, JsonSettings settings) {
        return new JsonSource(TextInput.of(bytes, settings.charset()), settings);
    }

    public static JsonSource of(InputStream in, JsonSettings settings) {
        return new JsonSource(TextInput.of(in, settings.charset()), settings);
    }

    public static JsonSource ofText(String text, JsonSettings settings) {
        return new JsonSource(TextInput.of(text), settings);
    }

    /// Raises an [InvalidQueryException] if a field cannot be given this type.
    public static void checkType(String name, DataType type) {
        var _ = Loaders.of(Shape.given(name, name, type));
    }

    @Override
    public Schema schema() {
        return inference.schema();
    }

    @Override
    public boolean isProvisional() {
        return true;
    }

    @Override
    public String describe() {
        return "JSON " + input.name();
    }

    @Override
    public List<String> notes() {
        return inference.notes().stream()
                .map(note -> input.name() + ": " + note)
                .toList();
    }

    @Override
    public long estimatedRows() {
        double rowBytes = inference.rowBytes();
        return rowBytes == 0 ? 0 : (long) ((double) input.estimatedSize() / rowBytes);
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        Schema planned = schema();
        Inference now = present();
        Schema all = now.schema();
        if (!all.equals(planned)
                || !columns.names().stream().allMatch(all::contains)
                || !all.select(columns.names()).equals(columns)) {
            String change = "the fields of " + input.name() + " have changed since the query was planned";
            throw new FileException(change, new Misfit(change, _ -> {}));
        }
        List<Shape> read = columns.names().stream()
                .map(name -> now.columns().get(all.indexOf(name)))
                .toList();
        List<String> unread =
                all.names().stream().filter(name -> !columns.contains(name)).toList();
        TextMorsels<JsonRecords> morsels = now.framing()
                .open(
                        settings.chunkBytes() == 0
                                ? Math.clamp(
                                        (long) BYTES_PER_COLUMN * read.size(), FEWEST_CHUNK_BYTES, MOST_CHUNK_BYTES)
                                : settings.chunkBytes(),
                        own -> new Tree(read, unread, settings.strangers(), false, own),
                        () -> Long.MAX_VALUE,
                        memory);
        return new JsonScan(input, read, morsels, now.settled() ? null : this::survey, memory);
    }

    /// A text that has changed is inferred anew. If a sample failed before, it is read in full, or else a query on a
    /// log that keeps growing would restart for ever.
    private synchronized Inference present() {
        Object now = input.stamp();
        if (!now.equals(stamp)) {
            inference = surveyed ? Survey.all(input, settings) : Survey.sample(input, settings);
            stamp = now;
        }
        return inference;
    }

    private void survey(Context context) {
        Inference whole = Survey.all(input, settings, context);
        synchronized (this) {
            inference = whole;
            surveyed = true;
        }
    }
}
