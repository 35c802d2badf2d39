package io.broadhead.gpu.codegen;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/// Writes one function of a row as straight-line code. Each [Op] becomes a local variable where it is first
/// needed.
public final class RowFunction {
    /// Past this a GPU's compiler takes longer than the CPU takes to run the stage.
    static final int MAX_OPERATIONS = 2000;

    private final Signature signature;
    private final Lowering lowering;
    private final StringBuilder text;
    private final Map<Op, String> variables = new HashMap<>();
    private final Set<Integer> loaded = new HashSet<>();
    private final boolean hasRoom;
    private int operations;

    /// The function has the parameters `in` and `row`, unless it uses no term, and `room` if it has any.
    RowFunction(String declaration, boolean hasRoom, Signature signature, Lowering lowering) {
        this.hasRoom = hasRoom;
        this.signature = signature;
        this.lowering = lowering;
        this.text = new StringBuilder("\nFUNCTION " + declaration + " {\n");
    }

    public static String layout(DataType type) {
        return "LAYOUT_" + Layout.of(type);
    }

    public void line(String statement) {
        count();
        text.append("    ").append(statement).append('\n');
    }

    /// Lowers a term that the row uses, so that its failure is the stage's.
    public Value use(Term term) {
        Value value = lowering.lower(term);
        if (!value.failed().isFalse()) {
            line("fail_if(in.failed, " + of(value.failed()) + (hasRoom ? " && suffices(room));" : ");"));
        }
        return value;
    }

    /// An expression for the `Cell` of a term that the row uses. A failure gives a null, which is safe to follow.
    public String cell(Term term) {
        return cell(use(term));
    }

    private String cell(Value value) {
        Graph graph = lowering.graph();
        return "cell_of(" + of(graph.and(value.valid(), graph.not(value.failed()))) + ", "
                + String.join(", ", of(value.words())) + ")";
    }

    /// An expression for an op, which is valid in any later line.
    public String of(Op op) {
        if (op.isTrue() || op.isFalse()) {
            return Boolean.toString(op.isTrue());
        }
        String variable = variables.get(op);
        if (variable == null) {
            // Counted before its operands, so that the limit also bounds this recursion.
            count();
            if (op.kind() instanceof Op.Call(Method body)) {
                TranslatedBodies.check(body);
            } else if (op.kind() instanceof Op.Write(List<Method> writers)) {
                writers.forEach(TranslatedBodies::check);
            }
            String expression = expression(op, of(op.operands()));
            variable = "v" + variables.size();
            variables.put(op, variable);
            text.append("    const " + type(op.lane()) + " " + variable + " = " + expression + ";\n");
        }
        return variable;
    }

    String finish() {
        return text + "}\n";
    }

    private void count() {
        if (++operations > MAX_OPERATIONS) {
            throw new UnsupportedStageException("it has more than " + MAX_OPERATIONS + " operations for each row");
        }
    }

    private List<String> of(List<Op> ops) {
        List<String> expressions = new ArrayList<>();
        for (Op op : ops) {
            expressions.add(of(op));
        }
        return expressions;
    }

    private String expression(Op op, List<String> operands) {
        return switch (op.kind()) {
            case Op.Constant(Object value, boolean parameter) when !parameter -> constant(op.lane(), Lane.bits(value));
            case Op.Constant _ -> fromBits(op.lane(), signature.literal(op));
            case Op.Input input -> input(input, op.lane());
            case Op.Call(Method body) -> TranslatedBodies.name(body) + "(" + String.join(", ", operands) + ")";
            case Op.Write(List<Method> writers) -> write(writers, operands);
            case Op.Written _ -> "room.bytes";
            case Op.Logic.AND -> String.join(" && ", operands);
            case Op.Logic.OR -> String.join(" || ", operands);
            case Op.Logic.NOT -> "!" + operands.getFirst();
            case Op.Logic.SELECT -> operands.get(0) + " ? " + operands.get(1) + " : " + operands.get(2);
        };
    }

    /// Each writer starts where the one before it stopped.
    private String write(List<Method> writers, List<String> operands) {
        if (!hasRoom) {
            throw new UnsupportedStageException("it makes new text inside a kernel that has no room for any");
        }
        Iterator<String> next = operands.iterator();
        String bytes = next.next();
        String at = "next_byte(room)";
        for (Method writer : writers) {
            StringJoiner call = new StringJoiner(", ", TranslatedBodies.name(writer) + "(", ")");
            for (int i = 2; i < writer.getParameterCount(); i++) {
                call.add(next.next());
            }
            at = call.add("room.bytes").add(at).toString();
        }
        return "claim(room, " + bytes + ") ? keep(room, " + at + ") : 0L";
    }

    private String input(Op.Input input, Lane lane) {
        String cell = "c" + input.column();
        Term term = signature.inputs().get(input.column());
        if (loaded.add(input.column())) {
            line("const Cell " + cell + " = " + load(term, input.column()) + ";");
        }
        DataType type = term.type().decoded();
        if (input.word() == Op.Input.VALIDITY) {
            return cell + ".valid";
        }
        if (Spans.hold(type)) {
            return fromBits(lane, cell + List.of(".text", ".low", ".high").get(input.word()));
        }
        String word = cell + (input.word() == 0 ? ".low" : ".high");
        return switch (type) {
            case DataType.Int(int bits, boolean signed)
            when signed && bits < Long.SIZE -> "Integers_wrap_JIZ((long)" + word + ", " + bits + ", true)";
            case DataType.Days _ -> "(int)" + word;
            default -> fromBits(lane, word);
        };
    }

    /// An expression for the `Cell` of a column or a [Lookup].
    private String load(Term input, int index) {
        String source = "in.column_" + index + ", " + layout(input.type()) + ", FEATURES_OF(" + index + "), ";
        if (!(input instanceof Term.Apply lookup)) {
            return "load(" + source + "row)";
        }
        // An array cannot be empty.
        StringJoiner cells = new StringJoiner(", ").setEmptyValue("null_cell()");
        lookup.arguments().forEach(argument -> cells.add(cell(lowering.lower(argument))));
        line("Cell arguments_" + index + "[] = {" + cells + "};");
        return "look_up(" + source + "arguments_" + index + ", "
                + lookup.arguments().size() + ")";
    }

    public static String constant(Lane lane, long bits) {
        return fromBits(lane, "0x" + Long.toHexString(bits) + "UL");
    }

    private static String fromBits(Lane lane, String bits) {
        return switch (lane) {
            case BOOL -> bits + " != 0";
            case I32, I64 -> "(" + type(lane) + ")" + bits;
            case F32 -> "f32_of_bits((uint)" + bits + ")";
            case F64 -> "f64_of_bits(" + bits + ")";
            case BYTES, OBJECT -> bits;
        };
    }

    private static String type(Lane lane) {
        return switch (lane) {
            case BOOL -> "bool";
            case I32 -> "int";
            case I64 -> "long";
            case F32 -> "f32";
            case F64 -> "f64";
            case BYTES -> "byte_array";
            case OBJECT -> throw new IllegalArgumentException("only bodies for the CPU take objects");
        };
    }
}
