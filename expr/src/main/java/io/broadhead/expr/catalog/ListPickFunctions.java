package io.broadhead.expr.catalog;

import static io.broadhead.expr.catalog.OnVectors.MAY_FAIL;
import static io.broadhead.expr.catalog.OnVectors.NEVER_FAILS;
import static io.broadhead.expr.catalog.ScalarFunction.ofWords;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.Refined;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Functions that give each list some of its own elements, in some order.
final class ListPickFunctions {
    private static final TypeRule RANGED = ListRules.LIST.andCounts(2, "a list and two integers");
    private static final TypeRule SETS = TypeRule.common(
            "two lists with elements of one kind",
            2,
            DataType.list(DataType.BOOLEAN),
            DataType.ListOf.class::isInstance);

    private ListPickFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ofWords(
                        "list_sublist",
                        "Up to a number of elements from an index on. Raises if the number is negative.",
                        RANGED,
                        MAY_FAIL),
                ofWords(
                                "list_slice",
                                "Every `step`th element from `start` up to `stop`, or to the end if that is negative."
                                        + " Nulls fill up a fixed list.",
                                new TypeRule("a list", 1, 1, ListPickFunctions::slice),
                                NEVER_FAILS)
                        .options(
                                Option.atLeast("start", 0, 0),
                                Option.integer("stop", -1),
                                Option.atLeast("step", 1, 1),
                                Option.flag("return_fixed_size_list", false)),
                ofWords(
                        "list_gather_every",
                        "Every nth element from an offset on. Raises unless n is positive and the offset is not"
                                + " negative.",
                        RANGED,
                        MAY_FAIL),
                ofWords(
                                "list_gather",
                                "The elements at some indices. Where there is none it raises, or gives null if asked.",
                                new TypeRule("a list and a list of integers", 2, 2, ListPickFunctions::gather),
                                MAY_FAIL)
                        .options(Option.flag("null_on_oob", false)),
                ofWords(
                                "list_sort",
                                "The elements in order. NaN lies next to the nulls.",
                                ListRules.REORDERED,
                                NEVER_FAILS)
                        .options(Option.flag("descending", false), Option.flag("nulls_first", false)),
                ofWords("list_reverse", "The elements, last first.", ListRules.REORDERED, NEVER_FAILS),
                ofWords(
                        "list_shift",
                        "The elements moved towards the end, or the start if the number is negative. Nulls take their"
                                + " places.",
                        ListRules.REORDERED.andCounts(1, "a list and an integer"),
                        NEVER_FAILS),
                ofWords(
                                "list_sample",
                                "So many elements at random, or such a share of them. The draw depends on the seed and"
                                        + " the last argument. Raises if there are too few.",
                                new TypeRule(
                                        "a list, an integer or a float, and an integer",
                                        3,
                                        3,
                                        ListPickFunctions::sample),
                                MAY_FAIL)
                        .options(
                                Option.flag("with_replacement", false),
                                Option.flag("shuffle", false),
                                Option.integer("seed", 0)),
                ofWords("list_unique", "Each distinct element, where it first appears.", ListRules.LIST, NEVER_FAILS),
                ofWords("list_set_union", "The distinct elements of either list.", SETS, NEVER_FAILS),
                ofWords("list_set_intersection", "The distinct elements of both lists.", SETS, NEVER_FAILS),
                ofWords("list_set_difference", "The distinct elements of only the first list.", SETS, NEVER_FAILS),
                ofWords(
                        "list_set_symmetric_difference",
                        "The distinct elements of only one of the lists.",
                        SETS,
                        NEVER_FAILS));
    }

    private static Optional<TypeRule.Typing> slice(List<Operand> operands) {
        List<Term> terms = ListRules.terms(operands);
        DataType list = terms.getFirst().type();
        return ListRules.element(list)
                .map(element -> new TypeRule.Typing(
                        terms,
                        Boolean.TRUE.equals(ListRules.literal(terms.getLast()))
                                ? DataType.fixedList(element, sliceSize(list, terms))
                                : DataType.list(element)));
    }

    private static int sliceSize(DataType list, List<Term> terms) {
        long start = ((Term.Constant) terms.get(1)).value().asLong();
        long stop = ((Term.Constant) terms.get(2)).value().asLong();
        long step = ((Term.Constant) terms.get(3)).value().asLong();
        if (stop < 0) {
            if (!(Refined.core(list) instanceof Refined.FixedList fixed)) {
                throw new InvalidQueryException("a slice of " + list + " needs a stop to be a fixed list");
            }
            stop = fixed.size();
        }
        return ListShapeFunctions.size(Math.ceilDiv(Math.max(stop - start, 0), step));
    }

    private static Optional<TypeRule.Typing> gather(List<Operand> operands) {
        Term indices = Promotion.adapt(operands.subList(1, 2), DataType.list(DataType.INT64))
                .getFirst();
        return ListRules.element(indices.type())
                .map(DataType::decoded)
                .filter(index -> index instanceof DataType.Int || index.equals(DataType.NULL))
                .flatMap(_ -> ListRules.element(operands.getFirst().type()))
                .map(element -> new TypeRule.Typing(
                        List.of(
                                operands.getFirst().term(),
                                ListRules.withElements(indices, DataType.INT64),
                                operands.getLast().term()),
                        DataType.list(element)));
    }

    private static Optional<TypeRule.Typing> sample(List<Operand> operands) {
        Optional<Term> size = operands.get(1).type() instanceof DataType.Floating
                ? Optional.of(Casts.promote(operands.get(1).term(), DataType.FLOAT64))
                : ListRules.integer(operands.get(1));
        Optional<Term> draw = ListRules.integer(operands.get(2));
        if (size.isEmpty() || draw.isEmpty()) {
            return Optional.empty();
        }
        List<Term> terms = new ArrayList<>(ListRules.terms(operands));
        terms.set(1, size.get());
        terms.set(2, draw.get());
        return ListRules.element(operands.getFirst().type())
                .map(element -> new TypeRule.Typing(terms, DataType.list(element)));
    }
}
