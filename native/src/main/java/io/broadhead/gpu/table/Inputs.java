package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Signature;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/// What generated functions read, as the struct that their [Signature] declares.
///
/// @param texts what the strings that they give point into
public record Inputs(Argument struct, List<Text> texts) implements Argument {
    public static Inputs of(Work work, Signature signature, DeviceTable table) {
        List<Argument> members = new ArrayList<>(List.of(work.failure()));
        signature.words().forEach(word -> members.add(Argument.word(word)));
        List<Text> texts = new ArrayList<>();
        // A result may point into a literal, so its bytes live off the Java heap for as long as the result does.
        Arena literals = Arena.ofAuto();
        for (byte[] bytes : signature.texts()) {
            Text text = Text.of(work, literals.allocateFrom(ValueLayout.JAVA_BYTE, bytes));
            members.addAll(List.of(text, Argument.word(texts.size())));
            texts.add(text);
        }
        for (Term.Column term : signature.columns()) {
            DeviceColumn column = table.column(term.name());
            members.addAll(List.of(column, Argument.word(texts.size())));
            texts.addAll(column.stored().texts());
        }
        return new Inputs(Argument.struct(members), List.copyOf(texts));
    }

    @Override
    public void writeTo(Words words) {
        struct.writeTo(words);
    }
}
