package io.broadhead.expr.scalar;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.grammar.Printer;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One application of a function while it is lowered: what its body reads, and where it notes nulls and failures.
public final class Site {
    private final Graph graph;
    private final Term.Apply term;
    private final List<Value> arguments;
    private final Op[] used;
    private Op valid = Op.TRUE;
    private Op fails = Op.FALSE;
    private @Nullable String reason;

    Site(Graph graph, Term.Apply term, List<Value> arguments) {
        this.graph = graph;
        this.term = term;
        this.arguments = arguments;
        this.used = new Op[arguments.size()];
        Arrays.fill(used, Op.TRUE);
    }

    public Graph graph() {
        return graph;
    }

    public int arity() {
        return arguments.size();
    }

    /// The result's type, with any refinement seen through.
    public DataType type() {
        return term.type().decoded();
    }

    /// An argument's type, with any refinement seen through.
    public DataType type(int argument) {
        return term.arguments().get(argument).type().decoded();
    }

    /// The result's type with its refinements, which only a cast has to look at.
    public DataType declaredType() {
        return term.type();
    }

    public DataType declaredType(int argument) {
        return term.arguments().get(argument).type();
    }

    /// The arguments as terms, with the options last.
    public List<Term> arguments() {
        return term.arguments();
    }

    public Value value(int argument) {
        return arguments.get(argument);
    }

    /// An argument's first word.
    public Op word(int argument) {
        return value(argument).word();
    }

    /// An argument that the type rule requires to be a literal string.
    public String text(int argument) {
        return (String) requireNonNull(
                value(argument).known(DataType.STRING).orElseThrow().value());
    }

    /// The values of the function's options, which are its last arguments.
    public FunctionOptions options() {
        return ScalarFunction.optionsIn(term.arguments(), term.function().defaults());
    }

    /// Calls a body. Each operand is an [Op], a [Value] that stands for all its words, or a boxed constant.
    public Op call(Class<?> owner, String name, Object... operands) {
        return graph.call(owner, name, operands(operands).toArray(Op[]::new));
    }

    /// The string that one writer makes, as [NewText#append(Object, Class, String, Object...)] describes.
    public List<Op> write(Object bound, Class<?> owner, String name, Object... operands) {
        return newText().append(bound, owner, name, operands).words();
    }

    /// Starts a string of several pieces.
    public NewText newText() {
        return new NewText(this);
    }

    /// Whether the result is neither null nor failing, by what has been noted so far.
    Op stands() {
        return graph.and(valid, graph.not(fails));
    }

    List<Op> operands(Object... operands) {
        List<Op> ops = new ArrayList<>();
        for (Object operand : operands) {
            switch (operand) {
                case Op op -> ops.add(op);
                case Value value -> ops.addAll(value.words());
                default -> ops.add(graph.constant(operand));
            }
        }
        return ops;
    }

    /// The result is null unless `condition` holds.
    public void validOnlyIf(Op condition) {
        valid = graph.and(valid, condition);
    }

    /// The function fails where `condition` holds and the result is not null.
    public void failIf(Op condition) {
        fails = graph.or(fails, condition);
    }

    /// Fails for one of several reasons. The message is the call, followed by the first reason that holds.
    public void failIf(Op condition, String because) {
        reason = condition.isTrue() && !fails.isTrue() ? because : reason;
        failIf(condition);
    }

    /// Turns the failures noted so far into nulls.
    public void nullInsteadOfFailing() {
        validOnlyIf(graph.not(fails));
        fails = Op.FALSE;
        reason = null;
    }

    /// An argument's own failure counts only where `condition` holds.
    public void usedOnlyIf(int argument, Op condition) {
        used[argument] = condition;
    }

    Value lower() {
        ScalarFunction function = term.function();
        if (function.nulls() == ScalarFunction.Nulls.PROPAGATE) {
            arguments.forEach(argument -> validOnlyIf(argument.valid()));
        }
        List<Op> words = function.body().emit(this);
        Op failed = Op.FALSE;
        String cause = null;
        for (int i = 0; i < arity(); i++) {
            failed = graph.or(failed, graph.and(used[i], value(i).failed()));
            cause = cause == null && failed.isTrue() ? value(i).cause() : cause;
        }
        failed = graph.or(failed, graph.and(valid, fails));
        return new Value(words, valid, failed, cause == null && failed.isTrue() ? describeFailure() : cause);
    }

    private String describeFailure() {
        List<String> operands = IntStream.range(0, arity()).mapToObj(this::show).toList();
        ScalarFunction function = term.function();
        if (reason == null) {
            return function.failure().describe(term, operands);
        }
        String shown = String.join(
                ", ", operands.subList(0, arity() - function.defaults().names().size()));
        return (Casts.isCast(function)
                        ? function.failure().describe(term, operands) + ": it"
                        : function.name() + "(" + shown + ")")
                + " " + reason;
    }

    private String show(int argument) {
        Value value = value(argument);
        try {
            return value.known(type(argument)).map(Printer::value).orElse("?");
        } catch (ComputeException _) {
            // A timestamp too distant for java.time is shown as its count. Lowering itself must never raise.
            return value.known(DataType.INT64).map(Printer::value).orElse("?");
        }
    }
}
