package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Which arguments a function takes, what they are promoted to, and what it gives.
///
/// @param accepts the accepted types in words, for errors and the reference page
/// @param resolver gives nothing for arguments that the function does not take
public record TypeRule(String accepts, int fewest, int most, Function<List<Operand>, Optional<Typing>> resolver) {
    static final int ANY_NUMBER = Integer.MAX_VALUE;

    /// A call's arguments after promotion, and its result type.
    public record Typing(List<Term> arguments, DataType result) {}

    /// All arguments are promoted to their common type, which must pass `test`, and the result has that type.
    ///
    /// @param fallback the type of an untyped null that has no other operand to follow
    static TypeRule common(String accepts, int arity, DataType fallback, Predicate<DataType> test) {
        return new TypeRule(accepts, arity, arity, operands -> {
            boolean staysNull = test.test(DataType.NULL)
                    && operands.stream().anyMatch(operand -> operand.type().equals(DataType.NULL));
            List<Term> terms = Promotion.adapt(operands, staysNull ? DataType.NULL : fallback);
            return Promotion.common(terms).filter(test).map(type -> promoted(terms, type));
        });
    }

    static Typing promoted(List<Term> terms, DataType type) {
        return new Typing(terms.stream().map(term -> Casts.promote(term, type)).toList(), type);
    }

    static TypeRule booleans(int arity) {
        return common("Booleans", arity, DataType.BOOLEAN, DataType.Bool.class::isInstance);
    }

    static TypeRule integers(int arity) {
        return common("integers", arity, DataType.INT64, DataType.Int.class::isInstance);
    }

    /// Any numbers, promoted to f32 if that is their common type and to f64 otherwise.
    static TypeRule asFloats(int arity) {
        return new TypeRule("numbers", arity, arity, operands -> {
            // A literal that went through a decimal on its way to a float would be rounded twice.
            boolean decimal = operands.stream()
                    .anyMatch(operand -> operand.type() instanceof DataType.Decimal
                            || operand.type() instanceof DataType.Decimal256);
            List<Term> terms = decimal
                    ? operands.stream()
                            .flatMap(operand -> Promotion.adapt(List.of(operand), DataType.FLOAT64).stream())
                            .toList()
                    : Promotion.adapt(operands, DataType.FLOAT64);
            return Promotion.allNumbers(terms)
                    ? Optional.of(promoted(terms, Promotion.commonFloat(terms).orElse(DataType.FLOAT64)))
                    : Optional.empty();
        });
    }

    /// Integers stay integers, and other numbers become floats.
    static TypeRule integersElseFloats(int arity) {
        return new TypeRule(
                "numbers",
                arity,
                arity,
                operands -> integers(arity)
                        .resolver
                        .apply(operands)
                        .or(() -> asFloats(arity).resolver.apply(operands)));
    }

    static TypeRule numbers(int arity) {
        return common(arity == 1 ? "a number" : "numbers", arity, DataType.INT64, Promotion::isNumber);
    }

    /// This rule of one argument, followed by `count` integers, which become i64.
    TypeRule andCounts(int count, String accepted) {
        return new TypeRule(
                accepted,
                1 + count,
                1 + count,
                operands -> resolver.apply(operands.subList(0, 1)).flatMap(first -> {
                    List<Term> terms = new ArrayList<>(first.arguments());
                    for (Operand operand : operands.subList(1, operands.size())) {
                        Term term = Promotion.adapt(List.of(operand), DataType.INT64)
                                .getFirst();
                        if (!(term.type().decoded() instanceof DataType.Int)) {
                            return Optional.empty();
                        }
                        terms.add(Casts.promote(term, DataType.INT64));
                    }
                    return Optional.of(new Typing(terms, first.result()));
                }));
    }

    /// This rule with a fixed result type.
    TypeRule giving(DataType result) {
        return giving(_ -> result);
    }

    /// This rule with a result type that follows from its own.
    TypeRule giving(UnaryOperator<DataType> result) {
        return new TypeRule(
                accepts,
                fewest,
                most,
                resolver.andThen(found -> found.map(t -> new Typing(t.arguments(), result.apply(t.result())))));
    }

    /// This rule of a fixed number of arguments, which passes on the options that follow them.
    TypeRule andOptions() {
        return passingOn(_ -> most);
    }

    /// This rule of any number of arguments, which passes on the `count` options that follow them.
    TypeRule andOptions(int count) {
        return passingOn(operands -> operands - count);
    }

    private TypeRule passingOn(IntUnaryOperator arity) {
        return new TypeRule(
                accepts,
                fewest,
                most,
                operands -> resolver.apply(operands.subList(0, arity.applyAsInt(operands.size())))
                        .map(typing -> new Typing(
                                Stream.concat(
                                                typing.arguments().stream(),
                                                operands.stream()
                                                        .skip(arity.applyAsInt(operands.size()))
                                                        .map(Operand::term))
                                        .toList(),
                                typing.result())));
    }

    TypeRule orMore() {
        return new TypeRule(accepts, fewest, ANY_NUMBER, resolver);
    }
}
