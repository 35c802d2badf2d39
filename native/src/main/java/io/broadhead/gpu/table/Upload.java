package io.broadhead.gpu.table;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.DeviceFacts;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// Makes a column of the host's readable by kernels, with its chunks as its parts.
final class Upload {
    /// Text of up to so many bytes a row is sent whether or not the rows use it, since finding out takes a pass.
    private static final int UNQUESTIONED_TEXT_BYTES = 32;

    private final Work work;
    private final Column column;
    private final Layout layout;
    private final List<Chunk> chunks;

    private Upload(Work work, Column column) {
        this.work = work;
        this.column = column;
        this.layout = Layout.of(column.type());
        this.chunks = column.chunks();
    }

    static Stored of(Work work, Column column) {
        return column.length() == 0
                ? new Stored(Layout.of(column.type()), work.wrap(MemorySegment.NULL), Buffer.NONE, 0, null, List.of())
                : new Upload(work, column).withoutIdleText().send();
    }

    /// A dictionary's entries, as a column that lies in one place.
    static Stored entries(Work work, Codebook codebook) {
        return work.resident(codebook, Stored.class, () -> {
            ColumnBuilder entries =
                    new ColumnBuilder(codebook.values().type(), work.context().memory(), codebook.size());
            entries.append(codebook.values(), codebook.size());
            Column column = entries.finish();
            return of(
                    work,
                    column.chunks().size() <= 1
                            ? column
                            : new Column(column.type(), List.of(column.contiguous(work.context()))));
        });
    }

    /// A slice keeps all the text of its source, which may be more than the device holds.
    private Upload withoutIdleText() {
        DeviceFacts facts = work.gpu().facts();
        long held = texts().stream().mapToLong(MemorySegment::byteSize).sum();
        long harmless = facts.unified()
                ? facts.memoryBytes() / 4
                : SparseText.LEAST_WASTE + UNQUESTIONED_TEXT_BYTES * column.length();
        if (held <= harmless
                || held <= 2 * chunks.stream().mapToLong(Upload::usedText).sum()) {
            return this;
        }
        try (MemoryBudget memory = work.context().memory().child()) {
            return new Upload(work, column.copy(memory));
        }
    }

    /// An estimate, since a null's view may hold anything.
    private static long usedText(Chunk chunk) {
        long used = 0;
        for (long row = 0; row < chunk.length() && chunk.codebook() == null; row++) {
            int length = chunk.values().get(ValueLayout.JAVA_INT_UNALIGNED, Layout.VIEW.bytes(chunk.offset() + row));
            used += length & Layout.longMask(length);
        }
        return used;
    }

    /// Each once, though chunks may share it.
    private List<MemorySegment> texts() {
        Set<MemorySegment> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return chunks.stream()
                .flatMap(chunk -> chunk.text().stream())
                .filter(seen::add)
                .toList();
    }

    private Stored send() {
        List<Codebook> codebooks =
                chunks.stream().map(Chunk::codebook).filter(Objects::nonNull).toList();
        int alignment = (int) chunks.stream()
                .mapToLong(chunk -> rowLayout(chunk).bytes(1))
                .max()
                .orElseThrow();
        Bundle values = Bundle.of(
                work,
                chunks.stream()
                        .map(chunk -> rows(chunk.values(), rowLayout(chunk), chunk))
                        .toList(),
                alignment);
        Iterator<Buffer> bitmaps = sendBitmaps().iterator();
        Function<MemorySegment, Text> sentText = sendTexts();
        Dictionaries dictionaries = new Dictionaries(work, column.type(), codebooks, column.length());
        PartedColumn parts = new PartedColumn(layout);
        for (int i = 0; i < chunks.size(); i++) {
            Chunk chunk = chunks.get(i);
            Buffer rows = values.buffers().get(i);
            Buffer validity = chunk.validity() == null ? Buffer.NONE : bitmaps.next();
            int firstBit = chunk.offset() % Byte.SIZE;
            if (chunk.codebook() instanceof Codebook codebook) {
                dictionaries.addTo(parts, chunk.length(), codebook, rows, validity, firstBit);
            } else {
                List<Text> texts = chunk.text().stream().map(sentText).toList();
                parts.add(chunk.length(), new Stored(layout, rows, validity, firstBit, null, texts), Buffer.NONE);
            }
        }
        return values.copied() && parts.isUniform() ? parts.fromFirstPart() : parts.finish(work);
    }

    /// One for each chunk that has one.
    private List<Buffer> sendBitmaps() {
        List<MemorySegment> bitmaps = chunks.stream()
                .flatMap(chunk -> Stream.ofNullable(chunk.validity()).map(bits -> rows(bits, Layout.BIT, chunk)))
                .toList();
        return Bundle.of(work, bitmaps, 1).buffers();
    }

    private Function<MemorySegment, Text> sendTexts() {
        List<MemorySegment> texts = texts();
        Iterator<Buffer> buffers = Bundle.of(work, texts, 1).buffers().iterator();
        IdentityHashMap<MemorySegment, Text> sent = new IdentityHashMap<>();
        texts.forEach(text -> sent.put(text, new Text(buffers.next(), text.byteSize(), text)));
        return text -> requireNonNull(sent.get(text));
    }

    private Layout rowLayout(Chunk chunk) {
        return chunk.codebook() == null ? layout : Layout.INT;
    }

    /// The bytes that hold a chunk's rows.
    private static MemorySegment rows(MemorySegment buffer, Layout layout, Chunk chunk) {
        int before = layout == Layout.BIT ? chunk.offset() % Byte.SIZE : 0;
        return buffer.asSlice(layout.bytes(chunk.offset() - before), layout.bytes((long) before + chunk.length()));
    }
}
