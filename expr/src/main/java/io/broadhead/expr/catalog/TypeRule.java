package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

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
            List<Term> terms = Promotion.adapt(operands, fallback);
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

    static TypeRule integersOrFloats(int arity) {
        return common(
                "integers or floats",
                arity,
                DataType.INT64,
                type -> type instanceof DataType.Int || type instanceof DataType.Floating);
    }

    /// Any numbers, promoted to f32 if that is their common type and to f64 otherwise.
    static TypeRule asFloats(int arity) {
        return new TypeRule("numbers", arity, arity, operands -> {
            // A literal that went through a decimal on its way to a float would be rounded twice.
            boolean decimal = operands.stream().anyMatch(operand -> operand.type() instanceof DataType.Decimal);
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

    /// This rule with a fixed result type.
    TypeRule giving(DataType result) {
        return new TypeRule(
                accepts, fewest, most, resolver.andThen(found -> found.map(t -> new Typing(t.arguments(), result))));
    }

    TypeRule orMore() {
        return new TypeRule(accepts, fewest, ANY_NUMBER, resolver);
    }
}
