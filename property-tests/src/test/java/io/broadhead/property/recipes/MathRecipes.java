package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;
import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.property.generate.Recipe;
import io.broadhead.property.generate.Types;
import io.broadhead.property.generate.Values;
import java.util.List;

final class MathRecipes {
    private MathRecipes() {}

    static List<Recipe> all() {
        return List.of(
                Recipe.of(
                                "exp",
                                "expm1",
                                "ln",
                                "ln_checked",
                                "log2",
                                "log2_checked",
                                "log10",
                                "log10_checked",
                                "logb",
                                "logb_checked",
                                "cbrt",
                                "hypot",
                                "sin",
                                "sin_checked",
                                "cos",
                                "cos_checked",
                                "tan",
                                "tan_checked",
                                "cot",
                                "atan",
                                "atan2",
                                "sinh",
                                "cosh",
                                "tanh",
                                "asinh",
                                "acosh",
                                "acosh_checked")
                        .inexact(),
                Recipe.of(
                                "log1p",
                                "log1p_checked",
                                "asin",
                                "asin_checked",
                                "acos",
                                "acos_checked",
                                "atanh",
                                "atanh_checked")
                        .inexact()
                        .on(
                                dice -> dice.oneIn(4) ? DataType.FLOAT32 : DataType.FLOAT64,
                                (_, dice) -> dice.random().nextDouble(-1, 1)),
                Recipe.of("power", "power_checked")
                        .inexact()
                        .followedBy(operands -> operands.dice().oneIn(2)
                                ? null
                                : List.of(lit(
                                        operands.dice().oneIn(6)
                                                ? (Object) 0.5
                                                : (Object) operands.dice().between(0, 5)))),
                onLongDecimalsToo(
                        "add_checked",
                        "subtract_checked",
                        "multiply_checked",
                        "negate_checked",
                        "abs_checked",
                        "sign",
                        "floor_divide",
                        "floor_mod",
                        "modulo",
                        "ceil",
                        "rescale",
                        "hash"),
                onLongDecimalsToo("round_binary").followedBy(operands -> List.of(Recipes.count(operands))),
                onLongDecimalsToo("round_sig_figs").followedBy(MathRecipes::mostlyPositive),
                Recipe.of("shift_left_checked", "shift_right_checked").followedBy(MathRecipes::mostlyPositive),
                onLongDecimalsToo("round_to_multiple")
                        .followedBy(operands -> operands.dice().oneIn(2)
                                ? null
                                : List.of(lit(operands.dice().pick(List.<Object>of(2, 4, 10, 25, 0.5, 0.05))))));
    }

    private static List<Expr> mostlyPositive(Recipe.Operands operands) {
        return List.of(
                operands.dice().oneIn(3)
                        ? Recipes.count(operands)
                        : lit(operands.dice().between(1, 6)));
    }

    private static Recipe onLongDecimalsToo(String... functions) {
        return Recipe.of(functions)
                .on(
                        dice -> dice.oneIn(6)
                                ? DataType.decimal256(
                                        dice.pick(List.of(39, 50, 76)), dice.between(0, dice.oneIn(3) ? 39 : 4))
                                : Types.any(dice),
                        (type, dice) ->
                                requireNonNull(Values.of(type, false, dice).value()));
    }
}
