package io.broadhead.gpu.operator;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Signature;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Program;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

/// One piece, bound as `inputs.h` reads it.
final class Inputs {
    static final long ABSENT = -1;

    /// Metal uses memory in place only from the start of a page.
    private static final int PAGE_BYTES = 16 << 10;

    /// The bytes that hold a chunk's rows, and the index there of the first row.
    private record Window(MemorySegment bytes, long first) {
        /// It starts on a multiple of `alignment` bytes.
        static Window of(MemorySegment buffer, Layout layout, Chunk chunk, long alignment) {
            long first = chunk.offset() % (Byte.SIZE * alignment / layout.bytes(Byte.SIZE));
            return new Window(
                    buffer.asSlice(layout.bytes(chunk.offset() - first), layout.bytes(first + chunk.length())), first);
        }
    }

    private final Work work;
    private final Program program;
    private final int rows;
    private final Buffer failed;
    private final List<Buffer> buffers = new ArrayList<>();

    Inputs(Work work, Program program, Signature signature, Heap heap, Piece piece) {
        this.work = work;
        this.program = program;
        this.rows = piece.rows();
        this.failed = work.upload(0);
        Packer copies = new Packer();
        LongStream.Builder arguments =
                LongStream.builder().add(rows).add(piece.firstRow()).add(heap.textTable());
        for (Term.Column column : signature.columns()) {
            Chunk chunk = piece.chunk(column);
            boolean bound = buffers.size() < Signature.MAX_BOUND_COLUMNS;
            Window values = Window.of(
                    chunk.values(), Piece.layout(chunk, column.type()), chunk, bound ? PAGE_BYTES : Buffer.ALIGNMENT);
            if (bound) {
                buffers.add(work.wrap(values.bytes));
            }
            arguments.add(bound ? 0 : copies.add(values.bytes)).add(values.first);
            if (chunk.validity() == null) {
                arguments.add(ABSENT).add(0);
            } else {
                Window validity = Window.of(chunk.validity(), Layout.BIT, chunk, 1);
                arguments.add(copies.add(validity.bytes)).add(validity.first);
            }
            Heap.Place place = heap.place(chunk);
            arguments.add(place.entries()).add(place.firstText());
        }
        signature.literals().forEach(arguments);
        buffers.addAll(
                0, List.of(work.upload(arguments.build().toArray()), heap.buffer(), copies.upload(work), failed));
    }

    Work work() {
        return work;
    }

    Program program() {
        return program;
    }

    int rows() {
        return rows;
    }

    /// Adds a dispatch of a kernel that takes `INPUT_BUFFERS` after its own.
    void dispatch(String kernel, int threads, Buffer... own) {
        List<Buffer> all = new ArrayList<>(List.of(own));
        all.addAll(Collections.nCopies(Signature.FIRST_INPUT_BUFFER - own.length, failed));
        all.addAll(buffers);
        work.dispatch(program, kernel, threads, all.toArray(Buffer[]::new));
    }

    /// Runs the waiting dispatches, and says whether no row has failed.
    boolean run() {
        work.run();
        return failed.readLongs(1)[0] == 0;
    }
}
