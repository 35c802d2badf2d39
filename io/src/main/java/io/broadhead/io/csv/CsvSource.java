package io.broadhead.io.csv;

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
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// CSV text as a source. Its schema is provisional: it remembers what queries have learned of the values.
public final class CsvSource implements Source {
    /// A block gives each column a chunk, so with many columns it is made larger, to keep the chunks worth their cost.
    private static final int BYTES_PER_COLUMN = 32 << 10;

    private static final int MOST_CHUNK_BYTES = 8 << 20;

    private final TextInput input;
    private final CsvSettings settings;
    private Object stamp;
    private volatile Inference inference;

    private CsvSource(TextInput input, CsvSettings settings) {
        this.input = input;
        this.settings = settings;
        this.stamp = input.stamp();
        this.inference = Inference.fromSample(input, settings);
    }

    public static CsvSource of(Path file, CsvSettings settings) {
        return new CsvSource(
                TextInput.of(file, settings.get(CsvSetting.CHARSET), settings.get(CsvSetting.MEMORY_MAP)),
                settings.forFile(file));
    }

    public static CsvSource of(byte[] bytes, CsvSettings settings) {
        return new CsvSource(TextInput.of(bytes, settings.get(CsvSetting.CHARSET)), settings);
    }

    public static CsvSource of(InputStream in, CsvSettings settings) {
        return new CsvSource(TextInput.of(in, settings.get(CsvSetting.CHARSET)), settings);
    }

    public static CsvSource ofText(String text, CsvSettings settings) {
        return new CsvSource(TextInput.of(text), settings);
    }

    /// Raises an [InvalidQueryException] if a column cannot be given this type.
    public static void checkType(DataType type) {
        Decoders.check(type);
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
        List<String> notes = inference.notes();
        return "CSV " + input.name() + (notes.isEmpty() ? "" : " (" + String.join("; ", notes) + ")");
    }

    @Override
    public List<String> notes() {
        return inference.notes().stream()
                .map(note -> input.name() + ": " + note)
                .toList();
    }

    @Override
    public long estimatedRows() {
        return inference.rowBytes() == 0 ? 0 : (long) (input.estimatedSize() / inference.rowBytes());
    }

    @Override
    public Scan open(Schema columns, List<Term> hints, MemoryBudget memory) {
        Inference now = present();
        if (!columns.names().stream()
                .allMatch(name ->
                        now.schema().contains(name) && now.schema().dtype(name).equals(columns.dtype(name)))) {
            String change = "the columns of " + input.name() + " have changed since the query was planned";
            throw new FileException(change, new Misfit(change, _ -> {}));
        }
        List<CsvColumn> read = Stream.concat(columns.names().stream().map(now::column), Stream.ofNullable(now.spare()))
                .toList();
        int chunkBytes = settings.has(CsvSetting.CHUNK_BYTES)
                ? settings.get(CsvSetting.CHUNK_BYTES)
                : Math.clamp(
                        (long) BYTES_PER_COLUMN * columns.size(), CsvSetting.CHUNK_BYTES.usual(), MOST_CHUNK_BYTES);
        return new CsvScan(
                now, read, now.layout().open(chunkBytes, memory), context -> survey(now, read, context), memory);
    }

    /// A text that has changed is sampled anew.
    private synchronized Inference present() {
        Object now = input.stamp();
        if (!now.equals(stamp)) {
            inference = Inference.fromSample(input, settings);
            stamp = now;
        }
        return inference;
    }

    /// Another query may have got there first, and what it has learned is kept.
    private void survey(Inference used, List<CsvColumn> read, Context context) {
        Inference wider = used.afterSurvey(read, context);
        synchronized (this) {
            inference = inference.equals(used) ? wider : inference;
        }
    }
}
