package io.broadhead.expr.catalog;

import static io.broadhead.expr.catalog.OnVectors.MAY_FAIL;
import static io.broadhead.expr.catalog.OnVectors.NEVER_FAILS;
import static io.broadhead.expr.catalog.ScalarFunction.ofWords;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Functions that give one value for each row's list. A negative index counts from its end.
final class ListFunctions {
    private static final TypeRule INDEXED = ListRules.ELEMENT.andCounts(1, "a list and an integer");
    private static final TypeRule COUNTED = ListRules.ELEMENT.giving(DataType.INT64);
    private static final TypeRule SEARCHED =
            new TypeRule("a list and a value of its elements' kind", 2, 2, ListFunctions::search);
    private static final TypeRule OF_BOOLEANS = ListRules.giving(
            "a list of Booleans", element -> Optional.of(element.decoded()).filter(DataType.BOOLEAN::equals));

    private ListFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ofWords("list_len", "The number of elements, nulls included.", COUNTED, NEVER_FAILS),
                ofWords(
                        "list_value_length",
                        "The number of elements, in Arrow's type.",
                        ListRules.ELEMENT.giving(DataType.INT32),
                        NEVER_FAILS),
                ofWords(
                        "list_get",
                        "The element at an index, counted from the end if it is negative. Raises if there is none.",
                        INDEXED,
                        MAY_FAIL),
                ofWords("list_element", "The element at an index, or null if there is none.", INDEXED, NEVER_FAILS),
                ofWords(
                                "list_contains",
                                "Whether an element is the value. Null matches null, and NaN matches NaN.",
                                SEARCHED.giving(DataType.BOOLEAN),
                                NEVER_FAILS)
                        .ownNulls(),
                ofWords(
                                "list_count_matches",
                                "How many elements are the value. Null matches null, and NaN matches NaN.",
                                SEARCHED.giving(DataType.INT64),
                                NEVER_FAILS)
                        .ownNulls(),
                ofWords(
                        "list_sum",
                        "The sum of the elements that are not null, or null if there are none.",
                        ListRules.giving(
                                "a list of Booleans, durations or numbers",
                                element -> element.decoded() instanceof DataType.Elapsed duration
                                        ? Optional.of(duration)
                                        : total(element)),
                        MAY_FAIL),
                ofWords(
                        "list_mean",
                        "The mean of the elements that are not null.",
                        ListRules.giving("a list of Booleans or numbers", ListFunctions::total)
                                .giving(DataType.FLOAT64),
                        NEVER_FAILS),
                ofWords("list_min", "The least element, skipping nulls and NaN.", ListRules.ELEMENT, NEVER_FAILS),
                ofWords("list_max", "The greatest element, skipping nulls and NaN.", ListRules.ELEMENT, NEVER_FAILS),
                ofWords("list_arg_min", "The first index of the least element.", COUNTED, NEVER_FAILS),
                ofWords("list_arg_max", "The first index of the greatest element.", COUNTED, NEVER_FAILS),
                ofWords("list_any", "Whether any element is true, skipping nulls.", OF_BOOLEANS, NEVER_FAILS),
                ofWords("list_all", "Whether every element is true, skipping nulls.", OF_BOOLEANS, NEVER_FAILS),
                ofWords(
                        "list_n_unique",
                        "The number of distinct elements, with null as one of them.",
                        COUNTED,
                        NEVER_FAILS),
                ofWords(
                                "list_join",
                                "The strings of a list, with a separator between them.",
                                new TypeRule("a list of strings and a string", 2, 2, ListFunctions::join),
                                NEVER_FAILS)
                        .written(ScalarFunction.Syntax.PATTERN)
                        .options(Option.flag("ignore_nulls", true)),
                ofWords(
                        "element",
                        "Each element in turn, within the expression of `list_eval` or `list_agg`.",
                        new TypeRule("nothing", 0, 0, _ -> {
                            throw new InvalidQueryException(
                                    "element() has a meaning only within list().eval, agg and filter");
                        }),
                        NEVER_FAILS));
    }

    private static Optional<DataType> total(DataType element) {
        Term value = ListRules.any(element).term();
        return element.decoded().equals(DataType.BOOLEAN) || Promotion.isNumber(element.decoded())
                ? Optional.of(Reduction.of(Aggregation.SUM, value).type())
                : Optional.empty();
    }

    private static Optional<TypeRule.Typing> search(List<Operand> operands) {
        return ListRules.element(operands.getFirst().type())
                .flatMap(_ -> ListRules.withCommonElements(operands, index -> index == 0));
    }

    private static Optional<TypeRule.Typing> join(List<Operand> operands) {
        Term separator =
                Promotion.adapt(operands.subList(1, 2), DataType.STRING).getFirst();
        return ListRules.element(operands.getFirst().type())
                .filter(element -> element.decoded().equals(DataType.STRING)
                        && separator.type().decoded().equals(DataType.STRING))
                .map(_ -> new TypeRule.Typing(
                        List.of(
                                operands.getFirst().term(),
                                separator,
                                operands.getLast().term()),
                        DataType.STRING));
    }
}
