package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Lookup;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.Signature;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// What generated functions read, as the struct that their [Signature] declares.
public final class Inputs implements Argument {
    /// From so many rows on, a program of their own is compiled for columns that allow a faster one.
    public static final int ROWS_WORTH_A_PROGRAM = 1 << 16;

    /// So long a literal is mostly a table that later queries read too, such as Unicode's or a time zone's.
    private static final int TABLE_BYTES = 1 << 12;

    /// A lookup that brings what its function searches.
    public interface Searched extends Lookup {
        /// The members of its struct but the last. If it gives strings, this is their [DeviceColumn].
        Argument source();
    }

    private final Signature signature;
    private final DeviceTable table;
    private final Lowering withKnownNulls;
    private final List<Argument> members = new ArrayList<>();
    private final List<Text> texts = new ArrayList<>();

    /// For each text, the number of its [source][Signature#sourcesOf].
    private final List<Integer> sources = new ArrayList<>();

    private Inputs(Work work, Signature signature, DeviceTable table) {
        this.signature = signature;
        this.table = table;
        this.withKnownNulls =
                Lowering.ofUnknownRows(column -> table.column(column.name()).mayHaveNulls());
        members.add(work.failure());
        signature.words().forEach(word -> members.add(Argument.word(word)));
        int source = 0;
        // A result may point into a literal, so its bytes live off the Java heap for as long as the result does.
        Arena literals = Arena.ofAuto();
        for (byte[] bytes : signature.texts()) {
            Text text = bytes.length >= TABLE_BYTES
                    ? Text.constant(work, bytes)
                    : Text.of(work, literals.allocateFrom(ValueLayout.JAVA_BYTE, bytes));
            add(source++, text, List.of(text));
        }
        for (Term input : signature.inputs()) {
            Argument member = memberFor(input);
            add(
                    source++,
                    member,
                    member instanceof DeviceColumn column ? column.stored().texts() : List.of());
        }
    }

    private Argument memberFor(Term input) {
        return input instanceof Term.Column column
                ? table.column(column.name())
                : ((Searched) Lookup.of(input).orElseThrow()).source();
    }

    public static Inputs of(Work work, Signature signature, DeviceTable table) {
        return new Inputs(work, signature, table);
    }

    private void add(int source, Argument member, List<Text> itsTexts) {
        members.addAll(List.of(member, Argument.word(texts.size())));
        texts.addAll(itsTexts);
        sources.addAll(Collections.nCopies(itsTexts.size(), source));
    }

    /// What a value's strings point into. The other texts are left out, so that a result does not keep them alive.
    public List<Text> textsOf(Value value) {
        Set<Integer> used = signature.sourcesOf(value);
        int count = used.stream()
                .mapToInt(source -> sources.lastIndexOf(source) + 1)
                .max()
                .orElse(0);
        return IntStream.range(0, count)
                .mapToObj(i -> used.contains(sources.get(i)) ? texts.get(i) : Text.NONE)
                .toList();
    }

    /// Whether a term over these columns needs a validity bitmap.
    public boolean mayBeNull(Term term) {
        return !withKnownNulls.lower(term).valid().isTrue();
    }

    /// The same program, in which a load has no branch for the [features][DeviceColumn#features] that its column lacks.
    /// It must be given only these inputs.
    public Shader specialise(Shader general) {
        if (table.rows().most() < ROWS_WORTH_A_PROGRAM) {
            return general;
        }
        StringBuilder known = new StringBuilder("#define FEATURES_OF(column) FEATURES_OF_##column\n");
        List<Term> inputs = signature.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            int features = memberFor(inputs.get(i)) instanceof DeviceColumn column ? column.features() : 0;
            known.append("#define FEATURES_OF_" + i + " " + features + "U\n");
        }
        return new Shader(known + general.code());
    }

    @Override
    public void writeTo(Words words) {
        Argument.struct(members).writeTo(words);
    }
}
