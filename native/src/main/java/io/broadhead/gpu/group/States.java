package io.broadhead.gpu.group;

import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.RowFunction;
import io.broadhead.gpu.codegen.TermCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The states that one pass over the rows finds, as the members of a generated struct.
final class States {
    private final String struct;
    private final List<State> members = new ArrayList<>();

    States(String struct) {
        this.struct = struct;
    }

    /// The name of the member that holds a state.
    String add(State state) {
        if (!members.contains(state)) {
            members.add(state);
        }
        return "s" + members.indexOf(state);
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    Stream<String> headers() {
        return members.stream().map(member -> member.type().header());
    }

    int bytes() {
        return roundedUp(
                end(members.size()),
                members.stream()
                        .mapToInt(member -> member.type().alignment())
                        .max()
                        .orElse(1));
    }

    /// Where the first so many members end.
    private int end(int count) {
        int end = 0;
        for (State member : members.subList(0, count)) {
            end = roundedUp(end, member.type().alignment()) + member.type().bytes();
        }
        return end;
    }

    private static int roundedUp(int bytes, int alignment) {
        return Math.ceilDiv(bytes, alignment) * alignment;
    }

    /// Declares the struct, and unless it is empty what `group/passes.h` asks of it.
    ///
    /// @param used terms that fail the row if they do, though no state may read them
    void write(TermCode code, List<Term> used, boolean publishes) {
        code.declare(
                "struct " + struct + " {\n" + lines(i -> members.get(i).type().name() + " s" + i + ";") + "};\n");
        if (isEmpty()) {
            return;
        }
        code.declare("static_assert(sizeof(" + struct + ") == " + bytes() + ", \"States.java has the size\");\n");
        code.declare("FUNCTION %1$s merged(GLOBAL const Inputs& in, %1$s a, %1$s b) {\n".formatted(struct)
                + lines(i -> "a.s%1$s = merged(in, a.s%1$s, b.s%1$s);".formatted(i)) + "    return a;\n}\n");
        if (publishes) {
            code.declare("template <typename Words>\n"
                    + "FUNCTION void publish(GLOBAL const Inputs& in, Words at, " + struct + " states) {\n"
                    + lines(i -> "publish(in, at + " + end(i) / Integer.BYTES + ", states.s" + i + ");") + "}\n");
        }
        writeReader(code, used);
    }

    private String lines(IntFunction<String> ofMember) {
        return IntStream.range(0, members.size())
                .mapToObj(i -> "    " + ofMember.apply(i) + "\n")
                .collect(Collectors.joining());
    }

    private void writeReader(TermCode code, List<Term> used) {
        RowFunction read = code.function("void read_row(" + TermCode.OF_ROW
                + ", GLOBAL const Leads* leads, uint group, PRIVATE " + struct + "& out)");
        Map<Term, String> cells = new HashMap<>();
        Function<Term, String> cell = term -> cells.computeIfAbsent(term, read::cell);
        used.stream().filter(Term::canFail).forEach(term -> cells.computeIfAbsent(term, read::cell));
        for (State member : members) {
            String start = member.start()
                    .formatted(member.operands().stream().map(cell).toArray());
            String guard = member.filter() == null ? "" : "if (" + cell.apply(member.filter()) + ".low != 0) ";
            read.line(guard + "out." + add(member) + " = " + start + ";");
        }
        code.add(read);
    }
}
