package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// How calls of some functions are drawn, where arbitrary operands would seldom mean anything.
///
/// @param rest the arguments after the first, or null for operands like it
/// @param options values for the options that are neither flags nor choices
/// @param subject what the first argument's column mostly holds, when a function is tested alone
/// @param near whether results may differ from the oracle's in their last bits
public record Recipe(
        List<String> functions,
        Function<Operands, @Nullable List<Expr>> rest,
        Map<String, Function<Dice, Object>> options,
        @Nullable Subject subject,
        boolean near) {
    /// What a recipe draws from.
    public interface Operands {
        Dice dice();

        Expr first();

        /// The first argument's type, with any dictionary seen through.
        DataType type();

        /// A column or an earlier expression whose type passes a test, or `otherwise` if there is none.
        Expr typed(Predicate<DataType> test, Expr otherwise);

        /// A literal of a type like the first argument's.
        Expr literal();
    }

    /// A type, and boxed values of it.
    public record Subject(Function<Dice, DataType> type, BiFunction<DataType, Dice, Object> value) {}

    public static Recipe of(String... functions) {
        return new Recipe(List.of(functions), _ -> null, Map.of(), null, false);
    }

    public Recipe followedBy(Function<Operands, @Nullable List<Expr>> arguments) {
        return new Recipe(functions, arguments, options, subject, near);
    }

    public Recipe option(String name, Function<Dice, Object> value) {
        Map<String, Function<Dice, Object>> all = new HashMap<>(options);
        all.put(name, value);
        return new Recipe(functions, rest, all, subject, near);
    }

    public Recipe on(Function<Dice, DataType> type, BiFunction<DataType, Dice, Object> value) {
        return new Recipe(functions, rest, options, new Subject(type, value), near);
    }

    public Recipe inexact() {
        return new Recipe(functions, rest, options, subject, true);
    }
}
