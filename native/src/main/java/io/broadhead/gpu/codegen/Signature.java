package io.broadhead.gpu.codegen;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import io.broadhead.shaders.Shaders;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// What generated functions are passed as their `Inputs`. Each thing is numbered as the code first uses it.
public final class Signature {
    private final List<Term> inputs = new ArrayList<>();
    private final List<Op> words = new ArrayList<>();
    private final List<Op> texts = new ArrayList<>();

    Signature() {}

    /// The columns, and the calls of a [Lookup].
    public List<Term> inputs() {
        return List.copyOf(inputs);
    }

    public List<Term.Column> columns() {
        return inputs.stream()
                .filter(Term.Column.class::isInstance)
                .map(Term.Column.class::cast)
                .toList();
    }

    /// The bits of each literal that is not a string.
    public LongStream words() {
        return words.stream().mapToLong(op -> Lane.bits(value(op)));
    }

    /// The bytes of each literal string or table.
    public List<byte[]> texts() {
        return texts.stream().map(op -> (byte[]) value(op)).toList();
    }

    /// What a value's string can lie in. The literal texts are numbered first, and then the inputs.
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

    int input(Term term) {
        return number(inputs, term);
    }

    /// Whether an op is a word that a [Lookup] finds.
    boolean isLookedUp(Op op) {
        return op.kind() instanceof Op.Input input
                && Lookup.of(inputs.get(input.column())).isPresent();
    }

    /// An expression for a literal's bits or bytes.
    String literal(Op constant) {
        return constant.lane() == Lane.BYTES
                ? "bytes_of(in.text_" + number(texts, constant) + ")"
                : "in.word_" + number(words, constant);
    }

    String declaration() {
        String[] headers = inputs.stream()
                .flatMap(input -> Lookup.of(input).stream())
                .map(Lookup::header)
                .distinct()
                .toArray(String[]::new);
        return Shaders.include(headers) + "struct Inputs {\n    GLOBAL atomic_word* failed;\n"
                + members(_ -> "ulong word_", words.size())
                + members(_ -> "Literal text_", texts.size())
                + members(
                        i -> Lookup.of(inputs.get(i)).map(Lookup::struct).orElse("InputColumn") + " column_",
                        inputs.size())
                + "};\n";
    }

    private static String members(IntFunction<String> prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "    " + prefix.apply(i) + i + ";\n")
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
