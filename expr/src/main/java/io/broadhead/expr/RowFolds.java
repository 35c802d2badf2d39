package io.broadhead.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/// Builds `reduce` and `cum_reduce`. Without a selector they are written out at once. With one, the step is kept as an
/// expression of two stand-in columns until a schema tells how many operands there are.
public final class RowFolds {
    private static final Expr ACCUMULATOR = Exprs.col("{accumulator}");
    private static final Expr NEXT = Exprs.col("{next}");

    private RowFolds() {}

    static Expr of(BinaryOperator<Expr> step, List<Expr> operands, boolean cumulative) {
        if (operands.stream().anyMatch(RowFolds::holdsSelector)) {
            return new Compound(
                    new Compound.Fold(cumulative),
                    Stream.concat(operands.stream(), Stream.of(step.apply(ACCUMULATOR, NEXT)))
                            .toList());
        }
        if (operands.isEmpty()) {
            throw new InvalidQueryException("there is nothing to reduce; fold takes a value to start from");
        }
        List<Expr> steps = new ArrayList<>(List.of(operands.getFirst()));
        Expr result = operands.getFirst();
        for (Expr operand : operands.subList(1, operands.size())) {
            result = step.apply(result, operand);
            steps.add(result.alias(operand.outputName()));
        }
        return cumulative
                ? Exprs.struct(steps.toArray())
                : result.alias(operands.getFirst().outputName());
    }

    /// The fold whose operands are followed by its step.
    public static Expr of(List<Expr> arguments, boolean cumulative) {
        if (arguments.isEmpty()) {
            throw new InvalidQueryException("a fold takes operands and a step");
        }
        return of(
                (soFar, next) -> applied(arguments.getLast(), soFar, next),
                arguments.subList(0, arguments.size() - 1),
                cumulative);
    }

    private static Expr applied(Expr step, Expr soFar, Expr next) {
        if (step instanceof Compound compound) {
            return new Compound(
                    compound.head(),
                    compound.arguments().stream()
                            .map(argument -> applied(argument, soFar, next))
                            .toList());
        }
        return step.equals(ACCUMULATOR) ? soFar : step.equals(NEXT) ? next : step;
    }

    /// A fold within a step would take the outer one's stand-ins for its own, and it always holds a selector.
    static void checkArguments(List<Expr> arguments) {
        if (arguments.size() < 2 || holdsSelector(arguments.getLast())) {
            throw new InvalidQueryException(
                    "a fold over a selector takes operands, and then a step that holds no selector");
        }
    }

    static boolean holdsSelector(Expr expr) {
        return expr instanceof Compound compound ? compound.holdsSelector() : expr instanceof ColumnSelector;
    }
}
