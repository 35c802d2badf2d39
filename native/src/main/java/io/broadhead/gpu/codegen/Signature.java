package io.broadhead.gpu.codegen;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// What generated functions are passed as their `Inputs`. Each thing is numbered as the code first uses it.
public final class Signature {
    private final List<Term.Column> columns = new ArrayList<>();
    private final List<Op> words = new ArrayList<>();
    private final List<Op> texts = new ArrayList<>();

    Signature() {}

    public List<Term.Column> columns() {
        return List.copyOf(columns);
    }

    /// The bits of each literal that is not a string.
    public LongStream words() {
        return words.stream().mapToLong(op -> Lane.bits(value(op)));
    }

    /// The bytes of each literal string or table.
    public List<byte[]> texts() {
        return texts.stream().map(op -> (byte[]) value(op)).toList();
    }

    /// What a value's string can lie in. The literal texts are numbered first, and then the columns.
    public Set<Integer> sourcesOf(Value value) {
        Set<Integer> sources = new HashSet<>();
        for (Op array : Ops.arraysOf(value)) {
            if (array.kind() instanceof Op.Input input) {
                sources.add(texts.size() + input.column());
            } else if (array.kind() instanceof Op.Constant) {
                sources.add(texts.indexOf(array));
            }
        }
        return sources;
    }

    int column(Term.Column column) {
        return number(columns, column);
    }

    /// An expression for a literal's bits or bytes.
    String literal(Op constant) {
        return constant.lane() == Lane.BYTES
                ? "bytes_of(in.text_" + number(texts, constant) + ")"
                : "in.word_" + number(words, constant);
    }

    String declaration() {
        return "struct Inputs {\n    GLOBAL atomic_word* failed;\n" + members("ulong word_", words.size())
                + members("Literal text_", texts.size()) + members("InputColumn column_", columns.size()) + "};\n";
    }

    private static String members(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "    " + prefix + i + ";\n")
                .collect(Collectors.joining());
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
