package io.broadhead.expr.catalog;

import static io.broadhead.expr.catalog.OnVectors.MAY_FAIL;
import static io.broadhead.expr.catalog.OnVectors.NEVER_FAILS;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Functions of each row's list. A negative index counts from its end.
final class ListFunctions {
    private static final TypeRule SAME = ofList("a list", 0, type -> Optional.of(DataType.list(type)));
    private static final TypeRule ELEMENT = ofList("a list", 0, Optional::of);
    private static final TypeRule INDEXED = ofList("a list and an integer", 1, Optional::of);
    private static final String SUMMABLE = "a list of numbers or Booleans";

    private ListFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords(
                        "list_len",
                        "The number of elements, nulls included.",
                        ELEMENT.giving(DataType.INT64),
                        NEVER_FAILS),
                ScalarFunction.ofWords(
                        "list_get",
                        "The element at an index, counted from the end if it is negative. Raises if there is none.",
                        INDEXED,
                        MAY_FAIL),
                ScalarFunction.ofWords(
                        "list_element", "The element at an index, or null if there is none.", INDEXED, NEVER_FAILS),
                ScalarFunction.ofWords(
                        "list_sublist",
                        "Up to a number of elements from an index on. Raises if the number is negative.",
                        ofList("a list and two integers", 2, type -> Optional.of(DataType.list(type))),
                        MAY_FAIL),
                ScalarFunction.ofWords(
                                "list_contains",
                                "Whether an element is the value. Null matches null, and NaN matches NaN.",
                                new TypeRule("a list and a value of its elements' kind", 2, 2, ListFunctions::contains),
                                NEVER_FAILS)
                        .ownNulls(),
                ScalarFunction.ofWords(
                        "list_sum",
                        "The sum of the elements that are not null, or null if there are none.",
                        ofList(SUMMABLE, 0, ListFunctions::total),
                        MAY_FAIL),
                ScalarFunction.ofWords(
                        "list_mean",
                        "The mean of the elements that are not null.",
                        ofList(SUMMABLE, 0, ListFunctions::total).giving(DataType.FLOAT64),
                        NEVER_FAILS),
                ScalarFunction.ofWords("list_min", "The least element, skipping nulls and NaN.", ELEMENT, NEVER_FAILS),
                ScalarFunction.ofWords(
                        "list_max", "The greatest element, skipping nulls and NaN.", ELEMENT, NEVER_FAILS),
                ScalarFunction.ofWords(
                                "list_sort", "The elements in order. NaN lies next to the nulls.", SAME, NEVER_FAILS)
                        .options(Option.flag("descending", false), Option.flag("nulls_first", false)),
                ScalarFunction.ofWords(
                        "list_unique", "Each distinct element, where it first appears.", SAME, NEVER_FAILS),
                ScalarFunction.ofWords("list_reverse", "The elements, last first.", SAME, NEVER_FAILS),
                ScalarFunction.ofWords(
                                "list_join",
                                "The strings of a list, with a separator between them.",
                                new TypeRule("a list of strings and a string", 2, 2, ListFunctions::join),
                                NEVER_FAILS)
                        .written(ScalarFunction.Syntax.PATTERN)
                        .options(Option.flag("ignore_nulls", true)),
                ScalarFunction.ofWords(
                                "concat_list",
                                "One list of the elements of the lists and the other values. Null where a list is.",
                                new TypeRule(
                                        "lists and values, with elements of one kind",
                                        1,
                                        TypeRule.ANY_NUMBER,
                                        ListFunctions::concat),
                                NEVER_FAILS)
                        .ownNulls());
    }

    /// A list or a map and some integers, and a result that follows from the type of the elements.
    private static TypeRule ofList(String accepts, int integers, Function<DataType, Optional<DataType>> result) {
        return new TypeRule(accepts, 1 + integers, 1 + integers, operands -> {
            List<Term> terms =
                    new ArrayList<>(operands.stream().map(Operand::term).toList());
            for (int i = 1; i <= integers; i++) {
                Term index = Promotion.adapt(List.of(operands.get(i)), DataType.INT64)
                        .getFirst();
                if (!(index.type().decoded() instanceof DataType.Int)) {
                    return Optional.empty();
                }
                terms.set(i, Casts.promote(index, DataType.INT64));
            }
            if (operands.getFirst().type() instanceof DataType.MapOf map) {
                terms.set(0, Casts.promote(terms.getFirst(), map.stored()));
            }
            return terms.getFirst().type().decoded() instanceof DataType.ListOf(DataType element)
                    ? result.apply(element).map(type -> new TypeRule.Typing(terms, type))
                    : Optional.empty();
        });
    }

    private static Optional<DataType> total(DataType element) {
        Term value = new Term.Column("element", element);
        DataType type = element.decoded();
        return type.equals(DataType.BOOLEAN) || Promotion.isExact(type) || type instanceof DataType.Floating
                ? Optional.of(Reduction.of(Aggregation.SUM, value).type())
                : Optional.empty();
    }

    private static Optional<TypeRule.Typing> contains(List<Operand> operands) {
        if (!(operands.getFirst().type() instanceof DataType.ListOf)) {
            return Optional.empty();
        }
        return withCommonElements(operands, index -> index == 0)
                .map(typing -> new TypeRule.Typing(typing.arguments(), DataType.BOOLEAN));
    }

    private static Optional<TypeRule.Typing> concat(List<Operand> operands) {
        return withCommonElements(operands, index -> operands.get(index).type() instanceof DataType.ListOf);
    }

    /// Promotes values, and the elements of the operands that are taken as lists, to one type. The result is a
    /// list of that type.
    private static Optional<TypeRule.Typing> withCommonElements(List<Operand> operands, IntPredicate isList) {
        List<Term> elements = Promotion.adapt(
                IntStream.range(0, operands.size())
                        .mapToObj(i -> isList.test(i) ? anElement(operands.get(i)) : operands.get(i))
                        .toList(),
                DataType.BOOLEAN);
        return Promotion.common(elements)
                .map(element -> new TypeRule.Typing(
                        IntStream.range(0, operands.size())
                                .mapToObj(i -> isList.test(i)
                                        ? Casts.promote(operands.get(i).term(), DataType.list(element))
                                        : Casts.promote(elements.get(i), element))
                                .toList(),
                        DataType.list(element)));
    }

    private static Operand anElement(Operand list) {
        return new Operand(new Term.Column("element", ((DataType.ListOf) list.type()).element()), false);
    }

    private static Optional<TypeRule.Typing> join(List<Operand> operands) {
        Term separator =
                Promotion.adapt(operands.subList(1, 2), DataType.STRING).getFirst();
        boolean fits = operands.getFirst().type() instanceof DataType.ListOf(DataType element)
                && element.decoded().equals(DataType.STRING)
                && separator.type().decoded().equals(DataType.STRING);
        return fits
                ? Optional.of(new TypeRule.Typing(
                        List.of(
                                operands.getFirst().term(),
                                separator,
                                operands.getLast().term()),
                        DataType.STRING))
                : Optional.empty();
    }
}
