package io.broadhead.gpu.codegen;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/// What a stage's kernels are passed. Each thing is numbered as the code first uses it.
public final class Signature {
    /// The index of the first buffer that `INPUT_BUFFERS` declares. Those before it are each kernel's own.
    public static final int FIRST_INPUT_BUFFER = 5;

    private static final int FIRST_COLUMN_BUFFER = FIRST_INPUT_BUFFER + 4;

    /// How many columns get a buffer of their own, within Metal's limit. The rest are copied into one.
    public static final int MAX_BOUND_COLUMNS = Work.MAX_BUFFERS - FIRST_COLUMN_BUFFER;

    private final List<Term.Column> columns = new ArrayList<>();
    private final Set<Term.Column> decoded = new HashSet<>();
    private final List<Op> literals = new ArrayList<>();
    private final List<Op> texts = new ArrayList<>();

    Signature() {}

    public List<Term.Column> columns() {
        return List.copyOf(columns);
    }

    /// Whether kernels look at the column's values, and so need its dictionaries and text.
    public boolean decodes(Term.Column column) {
        return decoded.contains(column);
    }

    /// The bits of each literal that is not a string.
    public LongStream literals() {
        return literals.stream().mapToLong(op -> Lane.bits(value(op)));
    }

    /// The bytes of each literal string.
    public List<byte[]> texts() {
        return texts.stream().map(op -> (byte[]) value(op)).toList();
    }

    int copiedColumn(Term.Column column) {
        return number(columns, column);
    }

    int decodedColumn(Term.Column column) {
        decoded.add(column);
        return number(columns, column);
    }

    int literal(Op constant) {
        return number(constant.lane() == Lane.BYTES ? texts : literals, constant);
    }

    /// The macros that `inputs.h` expects.
    String definitions() {
        StringBuilder buffers = new StringBuilder();
        StringBuilder pointers = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            if (i < MAX_BOUND_COLUMNS) {
                buffers.append(" , BUFFER(" + (FIRST_COLUMN_BUFFER + i) + ", const uchar, column_" + i + ")");
            }
            pointers.append(i < MAX_BOUND_COLUMNS ? " column_" + i + "," : " copies,");
        }
        return "#define COLUMN_COUNT " + columns.size() + "\n#define COLUMN_BUFFERS" + buffers
                + "\n#define COLUMN_POINTERS" + pointers + "\n";
    }

    private static Object value(Op constant) {
        return ((Op.Constant) constant.kind()).value();
    }

    private static <T> int number(List<T> numbered, T item) {
        if (!numbered.contains(item)) {
            numbered.add(item);
        }
        return numbered.indexOf(item);
    }
}
