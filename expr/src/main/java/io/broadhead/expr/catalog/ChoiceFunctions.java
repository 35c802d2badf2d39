package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Tests for null, and choices between values. A value that is not chosen never raises.
final class ChoiceFunctions {
    private static final TypeRule TEST =
            TypeRule.common("any value", 1, DataType.BOOLEAN, _ -> true).giving(DataType.BOOLEAN);
    private static final String BRANCHES = "Boolean conditions and values of one kind";

    private ChoiceFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                                "is_null",
                                "Whether the value is null.",
                                TEST,
                                site -> site.graph().not(site.value(0).valid()))
                        .ownNulls(),
                ScalarFunction.of(
                                "is_valid",
                                "Whether the value is not null.",
                                TEST,
                                site -> site.value(0).valid())
                        .ownNulls(),
                ScalarFunction.of(
                                "is_null_or_nan",
                                "Whether the value is null or NaN.",
                                TEST,
                                ChoiceFunctions::isNullOrNaN)
                        .ownNulls(),
                ScalarFunction.of("true_unless_null", "True, or null where the value is.", TEST, _ -> Op.TRUE),
                Composed.of(
                        "fill_nan",
                        "The first value, or the second where it is NaN.",
                        "numbers",
                        2,
                        2,
                        ChoiceFunctions::fillNaN),
                Composed.of(
                        "null_if",
                        "The first value, or null where it equals the second.",
                        "values of one kind",
                        2,
                        2,
                        ChoiceFunctions::nullIf),
                ScalarFunction.ofWords(
                                "coalesce",
                                "The first value that is not null.",
                                alike(1).orMore(),
                                ChoiceFunctions::coalesce)
                        .ownNulls(),
                ScalarFunction.ofWords(
                                "fill_null",
                                "The first value, or the second where it is null.",
                                alike(2),
                                ChoiceFunctions::coalesce)
                        .ownNulls(),
                ScalarFunction.ofWords(
                                "if_else",
                                "One of two values, or null where the condition is null.",
                                new TypeRule(BRANCHES, 3, 3, ChoiceFunctions::branches),
                                ChoiceFunctions::ifElse)
                        .ownNulls()
                        .written(ScalarFunction.Syntax.BRANCHES),
                ScalarFunction.ofWords(
                                "case_when",
                                "The value after the first true condition, or else the last value.",
                                new TypeRule(BRANCHES, 3, TypeRule.ANY_NUMBER, ChoiceFunctions::branches),
                                site -> caseWhen(site, Op.TRUE))
                        .ownNulls()
                        .written(ScalarFunction.Syntax.BRANCHES),
                ScalarFunction.ofWords(
                                "choose",
                                "The value at an index that counts from 0.",
                                new TypeRule(
                                        "an integer, and values of one kind",
                                        2,
                                        TypeRule.ANY_NUMBER,
                                        ChoiceFunctions::indexed),
                                ChoiceFunctions::choose)
                        .ownNulls()
                        .failing((_, operands) -> "choose has " + (operands.size() - 1)
                                + " values, and none at the index " + operands.getFirst()));
    }

    private static TypeRule alike(int arity) {
        return TypeRule.common("values of one kind", arity, DataType.BOOLEAN, _ -> true);
    }

    private static Optional<TypeRule.Typing> branches(List<Operand> operands) {
        Map<Boolean, List<Operand>> byRole = IntStream.range(0, operands.size())
                .boxed()
                .collect(Collectors.partitioningBy(
                        i -> i % 2 == 0 && i < operands.size() - 1,
                        Collectors.mapping(operands::get, Collectors.toList())));
        return TypeRule.booleans(1)
                .resolver()
                .apply(requireNonNull(byRole.get(true)))
                .flatMap(conditions -> alike(1).resolver()
                        .apply(requireNonNull(byRole.get(false)))
                        .map(values -> {
                            List<Term> arguments = new ArrayList<>(values.arguments());
                            for (int i = 0; i < conditions.arguments().size(); i++) {
                                arguments.add(2 * i, conditions.arguments().get(i));
                            }
                            return new TypeRule.Typing(arguments, values.result());
                        }));
    }

    private static Optional<TypeRule.Typing> indexed(List<Operand> operands) {
        return TypeRule.integers(1)
                .resolver()
                .apply(operands.subList(0, 1))
                .flatMap(index -> alike(1).resolver()
                        .apply(operands.subList(1, operands.size()))
                        .map(values -> new TypeRule.Typing(
                                Stream.concat(index.arguments().stream(), values.arguments().stream())
                                        .toList(),
                                values.result())));
    }

    private static Op isNullOrNaN(Site site) {
        Op isNaN = site.type(0) instanceof DataType.Floating ? SetFunctions.isNaN(site, site.word(0)) : Op.FALSE;
        return site.graph().or(site.graph().not(site.value(0).valid()), isNaN);
    }

    private static Optional<Term> fillNaN(List<Operand> operands) {
        return Composed.call("is_nan", operands.getFirst())
                .flatMap(isNaN -> Composed.choice(isNaN, operands.getLast(), operands.getFirst()));
    }

    private static Optional<Term> nullIf(List<Operand> operands) {
        Operand nothing = new Operand(Composed.constant(DataType.BOOLEAN, null), true);
        return Composed.call("eq", operands.getFirst(), operands.getLast())
                .flatMap(same -> Composed.choice(same, nothing, operands.getFirst()));
    }

    private static List<Op> choose(Site site) {
        Graph graph = site.graph();
        Op given = site.value(0).valid();
        List<Op> words = site.value(1).words();
        Op valid = Op.TRUE;
        for (int i = 1; i < site.arity(); i++) {
            Op chosen = site.call(Integers.class, "equal", site.word(0), i - 1L);
            site.usedOnlyIf(i, graph.and(given, chosen));
            words = select(site, chosen, site.value(i).words(), words);
            valid = graph.and(valid, graph.or(graph.not(chosen), site.value(i).valid()));
        }
        site.validOnlyIf(graph.and(given, valid));
        site.failIf(site.call(Integers.class, "outside", site.word(0), 0L, site.arity() - 2L));
        return words;
    }

    private static List<Op> coalesce(Site site) {
        Graph graph = site.graph();
        List<Op> words = site.value(0).words();
        Op found = site.value(0).valid();
        for (int i = 1; i < site.arity(); i++) {
            site.usedOnlyIf(i, graph.not(found));
            words = select(site, found, words, site.value(i).words());
            found = graph.or(found, site.value(i).valid());
        }
        site.validOnlyIf(found);
        return words;
    }

    private static List<Op> ifElse(Site site) {
        site.validOnlyIf(site.value(0).valid());
        return caseWhen(site, site.value(0).valid());
    }

    /// @param fallsThrough where the last value is used, if no condition holds
    private static List<Op> caseWhen(Site site, Op fallsThrough) {
        Graph graph = site.graph();
        int last = site.arity() - 1;
        Op open = Op.TRUE;
        for (int i = 0; i < last; i += 2) {
            Op holds = site.value(i).holds(graph);
            site.usedOnlyIf(i, open);
            site.usedOnlyIf(i + 1, graph.and(open, holds));
            open = graph.and(open, graph.not(holds));
        }
        site.usedOnlyIf(last, graph.and(open, fallsThrough));

        List<Op> words = site.value(last).words();
        Op valid = site.value(last).valid();
        for (int i = last - 2; i >= 0; i -= 2) {
            Op holds = site.value(i).holds(graph);
            words = select(site, holds, site.value(i + 1).words(), words);
            valid = graph.select(holds, site.value(i + 1).valid(), valid);
        }
        site.validOnlyIf(valid);
        return words;
    }

    static List<Op> select(Site site, Op condition, List<Op> ifTrue, List<Op> ifFalse) {
        return IntStream.range(0, ifTrue.size())
                .mapToObj(word -> site.graph().select(condition, ifTrue.get(word), ifFalse.get(word)))
                .toList();
    }
}
