package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The type rules that functions of lists share. A map serves as the list of its entries.
final class ListRules {
    /// Gives a plain list of the same elements.
    static final TypeRule LIST = giving("a list", element -> Optional.of(DataType.list(element)));

    /// Gives one of the elements.
    static final TypeRule ELEMENT = giving("a list", Optional::of);

    /// Gives a list of the same length and elements, so that a fixed list stays one.
    static final TypeRule REORDERED = rule("a list", list -> element(list).map(element -> alike(list, element)));

    private ListRules() {}

    /// The type of the elements, if this is a list or a map.
    static Optional<DataType> element(DataType type) {
        return type.decoded() instanceof DataType.Nested nested
                        && nested.stored() instanceof DataType.ListOf(DataType element)
                ? Optional.of(element)
                : Optional.empty();
    }

    /// The type of lists that have as many of these elements as `list` has of its own.
    static DataType alike(DataType list, DataType element) {
        return Refined.core(list) instanceof Refined.FixedList fixed
                ? DataType.fixedList(element, fixed.size())
                : DataType.list(element);
    }

    /// One list, and a result that follows from the type of its elements.
    static TypeRule giving(String accepts, Function<DataType, Optional<DataType>> result) {
        return rule(accepts, list -> element(list).flatMap(result));
    }

    /// One argument, then the options, and a result that follows from the argument's type as it is declared.
    static TypeRule rule(String accepts, Function<DataType, Optional<DataType>> result) {
        return new TypeRule(
                accepts,
                1,
                1,
                operands -> result.apply(operands.getFirst().term().type())
                        .map(type -> new TypeRule.Typing(terms(operands), type)));
    }

    static List<Term> terms(List<Operand> operands) {
        return operands.stream().map(Operand::term).toList();
    }

    /// An integer of any type as i64.
    static Optional<Term> integer(Operand operand) {
        Term term = Promotion.adapt(List.of(operand), DataType.INT64).getFirst();
        return term.type().decoded() instanceof DataType.Int
                ? Optional.of(Casts.promote(term, DataType.INT64))
                : Optional.empty();
    }

    /// The value of a literal, or null for anything else.
    static @Nullable Object literal(Term term) {
        return term instanceof Term.Constant(Scalar constant) ? constant.value() : null;
    }

    /// The strings, if all the operands are literal ones.
    static Optional<List<String>> names(List<Operand> operands) {
        List<String> names = new ArrayList<>();
        for (Operand operand : operands) {
            if (!(literal(operand.term()) instanceof String name)) {
                return Optional.empty();
            }
            names.add(name);
        }
        return Optional.of(names);
    }

    /// Promotes values, and the elements of the operands that are taken as lists, to one type. The result is a list of
    /// that type.
    static Optional<TypeRule.Typing> withCommonElements(List<Operand> operands, IntPredicate isList) {
        List<Term> elements = Promotion.adapt(
                IntStream.range(0, operands.size())
                        .mapToObj(i -> isList.test(i)
                                ? any(element(operands.get(i).type()).orElseThrow())
                                : operands.get(i))
                        .toList(),
                DataType.BOOLEAN);
        return Promotion.common(elements)
                .map(element -> new TypeRule.Typing(
                        IntStream.range(0, operands.size())
                                .mapToObj(i -> isList.test(i)
                                        ? withElements(operands.get(i).term(), element)
                                        : Casts.promote(elements.get(i), element))
                                .toList(),
                        DataType.list(element)));
    }

    /// A list or a map whose elements have the values of this type.
    static Term withElements(Term list, DataType element) {
        return element(list.type()).orElseThrow().decoded().equals(element)
                ? list
                : Casts.promote(list, DataType.list(element));
    }

    /// Stands for any value of a type.
    static Operand any(DataType type) {
        return new Operand(new Term.Column("element", type), false);
    }
}
