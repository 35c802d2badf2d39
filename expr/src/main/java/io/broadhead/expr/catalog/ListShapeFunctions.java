package io.broadhead.expr.catalog;

import static io.broadhead.expr.catalog.OnVectors.MAY_FAIL;
import static io.broadhead.expr.catalog.OnVectors.NEVER_FAILS;
import static io.broadhead.expr.catalog.ScalarFunction.ofWords;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Functions that build lists, or change how their elements nest.
final class ListShapeFunctions {
    private static final String FLATTEN = "list_flatten_inner";

    private ListShapeFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ofWords(
                                "concat_list",
                                "One list of the elements of the lists and the other values. Null where a list is.",
                                new TypeRule(
                                        "lists and values, with elements of one kind",
                                        1,
                                        TypeRule.ANY_NUMBER,
                                        operands -> ListRules.withCommonElements(
                                                operands, i -> operands.get(i).type() instanceof DataType.ListOf)),
                                NEVER_FAILS)
                        .ownNulls(),
                ofWords(
                                "repeat_by",
                                "A list of so many copies of a value, null or not. Raises if the number is negative.",
                                ListRules.rule("a value", type -> Optional.of(DataType.list(type)))
                                        .andCounts(1, "a value and an integer"),
                                MAY_FAIL)
                        .ownNulls(),
                ofWords(
                        "int_ranges",
                        "The integers from a start up to an end, which is left out, by a step. Raises if that is 0.",
                        new TypeRule("integers", 3, 3, ListShapeFunctions::ranges),
                        MAY_FAIL),
                ofWords("list_to_list", "The same elements in a plain list.", ListRules.LIST, NEVER_FAILS),
                ofWords(
                                "list_to_array",
                                "The same elements in a fixed list. Raises if their number is not its width.",
                                new TypeRule("a list", 1, 1, ListShapeFunctions::toArray),
                                MAY_FAIL)
                        .options(Option.atLeast("width", 0, 1)),
                ofWords(
                                "list_to_struct",
                                "The first elements as the fields of a struct. A fixed list needs no names.",
                                new TypeRule(
                                        "a list and literal names",
                                        1,
                                        TypeRule.ANY_NUMBER,
                                        ListShapeFunctions::toStruct),
                                NEVER_FAILS)
                        .written(ScalarFunction.Syntax.SET),
                ofWords(
                        FLATTEN,
                        "The elements of a list's lists, one after another.",
                        ListRules.giving(
                                "a list of lists",
                                inner -> ListRules.element(inner).map(DataType::list)),
                        NEVER_FAILS),
                ofWords(
                                "list_reshape",
                                "The values at any depth of a list, as lists of these sizes from the outside in. The"
                                        + " first may be -1 for any number. Raises if they do not fit.",
                                new TypeRule(
                                        "a list and literal integers",
                                        2,
                                        TypeRule.ANY_NUMBER,
                                        ListShapeFunctions::reshape),
                                MAY_FAIL)
                        .written(ScalarFunction.Syntax.SET));
    }

    /// The size of a fixed list.
    static int size(long elements) {
        if (elements > Integer.MAX_VALUE) {
            throw new InvalidQueryException("a fixed list cannot have " + elements + " elements");
        }
        return (int) elements;
    }

    private static Optional<TypeRule.Typing> ranges(List<Operand> operands) {
        return Optional.of(operands.stream()
                        .flatMap(operand -> ListRules.integer(operand).stream())
                        .toList())
                .filter(terms -> terms.size() == operands.size())
                .map(terms -> new TypeRule.Typing(terms, DataType.list(DataType.INT64)));
    }

    private static Optional<TypeRule.Typing> toArray(List<Operand> operands) {
        int width = size(((Term.Constant) operands.getLast().term()).value().asLong());
        return ListRules.element(operands.getFirst().type())
                .map(element -> new TypeRule.Typing(ListRules.terms(operands), DataType.fixedList(element, width)));
    }

    private static Optional<TypeRule.Typing> toStruct(List<Operand> operands) {
        Term list = operands.getFirst().term();
        Optional<List<String>> names =
                operands.size() == 1 && Refined.core(list.type()) instanceof Refined.FixedList fixed
                        ? Optional.of(IntStream.range(0, fixed.size())
                                .mapToObj(i -> "field_" + i)
                                .toList())
                        : ListRules.names(operands.subList(1, operands.size())).filter(given -> !given.isEmpty());
        return ListRules.element(list.type())
                .flatMap(element -> names.map(fields -> new TypeRule.Typing(
                        List.of(list),
                        DataType.struct(Schema.of(fields, Collections.nCopies(fields.size(), element))))));
    }

    /// The body is left the list of the innermost values, and the first size. The others are in the result's type.
    private static Optional<TypeRule.Typing> reshape(List<Operand> operands) {
        Term values = operands.getFirst().term();
        if (ListRules.element(values.type()).isEmpty()) {
            return Optional.empty();
        }
        while (ListRules.element(values.type()).orElseThrow().decoded() instanceof DataType.ListOf) {
            values = Catalog.call(FLATTEN, values);
        }
        DataType part = ListRules.element(values.type()).orElseThrow();
        long size = 0;
        for (int i = operands.size() - 1; i > 0; i--) {
            if (!(operands.get(i).term() instanceof Term.Constant(Scalar given))
                    || !(given.dtype() instanceof DataType.Int)
                    || given.isNull()) {
                return Optional.empty();
            }
            size = given.asLong();
            if (size < (i == 1 ? -1 : 1)) {
                throw new InvalidQueryException(
                        "the sizes of a shape are positive, apart from the first, which may be 0 or -1; not " + size);
            }
            part = i > 1 ? DataType.fixedList(part, size(size)) : part;
        }
        return Optional.of(new TypeRule.Typing(
                List.of(values, new Term.Constant(Scalar.of(DataType.INT64, size))), DataType.list(part)));
    }
}
