package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Runs a [Kernel] for one worker.
public final class KernelRunner {
    private static final long FIRST_MOST_ROWS = 1 << 22;
    private static final byte[] ALL_VALID = new byte[Batch.MAX_ROWS];

    static {
        Arrays.fill(ALL_VALID, (byte) 1);
    }

    private final Kernel kernel;
    private final int[] positions;
    private final MemoryBudget memory;
    private final @Nullable Vec[] columns;
    private final @Nullable StoredWords[] unloaded;
    private final byte[][] marks;

    /// The columns that have had a null. One stays here, so that scattered nulls do not compile every
    /// combination.
    private final BitSet nullable = new BitSet();

    /// The columns that could be read in place in every batch so far.
    private final BitSet inPlace = new BitSet();

    /// The greatest magnitude that each column has had, in bits.
    private final int[] magnitudes;

    private final List<DataType> types;
    private final CutBatch cuts;
    private @Nullable Batch current;
    private long rows;
    private long mostRows = FIRST_MOST_ROWS;
    private @Nullable BoundProgram narrow;
    private @Nullable BoundProgram wide;

    KernelRunner(Kernel kernel, int[] positions, List<DataType> types, CutBatch cuts, MemoryBudget memory) {
        this.cuts = cuts;
        this.types = types;
        this.magnitudes = new int[positions.length];
        this.kernel = kernel;
        this.positions = positions;
        this.memory = memory;
        this.columns = new Vec[positions.length];
        this.unloaded = new StoredWords[positions.length];
        this.marks = new byte[positions.length][];
        this.inPlace.set(0, positions.length);
    }

    /// Applies the kernel's effects to the targets, for every selected row.
    ///
    /// @throws RowFailure at the first row where a term fails
    public void run(Batch batch, Object[] targets) {
        run(batch, targets, _ -> false);
    }

    /// The same, but a row that is `unwanted` is passed over if it fails.
    public void run(Batch input, Object[] targets, IntPredicate unwanted) {
        Batch batch = cuts.extend(input);
        current = batch;
        load(batch);
        bound(batch);
        int count = batch.size();
        narrow = narrow == null ? bind(false) : narrow;
        for (int row = narrow.run(0, count, targets); row < count; row++) {
            if (mostRows < Long.MAX_VALUE) {
                // What the wide form adds to a sum is beyond what the narrow form can bound.
                mostRows = Long.MAX_VALUE;
                recompile();
            }
            wide = wide == null ? bind(true) : wide;
            row = wide.run(row, count, targets);
            if (row < count && !unwanted.test(row)) {
                throw new RowFailure(diagnose(kernel.terms(), row), batch.sourceRow(row));
            }
        }
    }

    String diagnose(List<Term> suspects, int row) {
        return kernel.diagnose(suspects, requireNonNull(current), cuts, row);
    }

    /// One of the kernel's inputs in the last batch.
    Vec input(int index) {
        return requireNonNull(current).column(positions[index]);
    }

    Vec valuesOf(Term cut) {
        return input(kernel.inputOf(cut));
    }

    /// Has a vector's spans point into an array, which may be an input's.
    @SuppressWarnings("ReferenceEquality")
    void lendText(byte[] text, Vec borrower) {
        borrower.borrowText(text);
        for (Vec column : columns) {
            if (column != null && column.bytes() == text) {
                borrower.borrowText(column);
            }
        }
    }

    private void load(Batch batch) {
        for (int i = 0; i < positions.length; i++) {
            StoredWords stored = inPlace.get(i) ? batch.inPlace(positions[i]) : null;
            Vec column = stored == null ? batch.column(positions[i]) : null;
            byte[] validity = stored == null ? requireNonNull(column).validity() : stored.validity();
            unloaded[i] = stored;
            columns[i] = column;
            marks[i] = Objects.requireNonNullElse(validity, ALL_VALID);
            if ((inPlace.get(i) && stored == null) || (validity != null && !nullable.get(i))) {
                inPlace.set(i, stored != null);
                nullable.set(i, nullable.get(i) || validity != null);
                recompile();
            }
        }
    }

    private void bound(Batch batch) {
        rows += batch.size();
        if (rows > mostRows) {
            mostRows *= 2;
            recompile();
        }

        for (int i = 0; i < positions.length; i++) {
            int magnitude = magnitude(types.get(i).decoded(), batch, positions[i]);
            if (magnitude > magnitudes[i]) {
                magnitudes[i] = magnitude;
                recompile();
            }
        }
    }

    private int magnitude(DataType type, Batch batch, int column) {

        boolean exact = type instanceof DataType.Int || type instanceof DataType.Decimal;
        return exact && kernel.measuresInputs() && !Layout.of(type).inInts()
                ? batch.magnitude(column)
                : Magnitudes.ofType(type);
    }

    private void recompile() {
        narrow = null;
        wide = null;
    }

    private BoundProgram bind(boolean isWide) {
        Program program = kernel.program(new Variant(
                (BitSet) nullable.clone(),
                (BitSet) inPlace.clone(),
                Arrays.stream(magnitudes).boxed().toList(),
                mostRows,
                isWide));
        return new BoundProgram(program, read -> array(read.column(), read.part()), memory);
    }

    private Object array(int column, Binding.Part part) {
        return switch (part) {
            case IN_PLACE -> requireNonNull(unloaded[column]).words();
            case BUFFERS -> requireNonNull(unloaded[column]).text();
            case VALIDITY -> marks[column];
            case FLAGS -> throw new IllegalArgumentException("a batch holds Booleans as ints");
            case INTS -> loaded(column).ints();
            case LONGS ->
                loaded(column).withSpans(requireNonNull(current).size()).longs();
            case HIGHS -> loaded(column).highs();
            case BYTES -> loaded(column).bytes();
        };
    }

    /// Strings whose views lie in place are loaded only if a loop reads their text.
    private Vec loaded(int column) {
        Vec vec = input(column);
        columns[column] = vec;
        return vec;
    }
}
