package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Recipe;
import io.broadhead.property.generate.Types;
import io.broadhead.property.generate.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class LogicRecipes {
    private LogicRecipes() {}

    static List<Recipe> all() {
        return List.of(
                Recipe.of("is_in_set", "index_in")
                        .followedBy(operands ->
                                List.of(listOf(kindLike(operands), size(operands.dice()), false, operands.dice()))),
                Recipe.of("replace").followedBy(operands -> {
                    Expr old = listOf(kindLike(operands), size(operands.dice()), true, operands.dice());
                    return List.of(
                            old,
                            replacements(
                                    old,
                                    operands.dice().oneIn(3) ? kindLike(operands) : operands.type(),
                                    operands.dice()));
                }),
                Recipe.of("replace_strict").followedBy(operands -> {
                    Dice dice = operands.dice();
                    Expr old = listOf(kindLike(operands), size(dice), true, dice);
                    DataType type = Types.any(dice).decoded();
                    Expr values = replacements(old, type, dice);
                    return dice.oneIn(3)
                            ? List.of(old, values)
                            : List.of(
                                    old,
                                    values,
                                    operands.typed(
                                            type::equals, lit(dice.oneIn(2) ? null : Values.of(type, true, dice))));
                }),
                Recipe.of("str_to_integer")
                        .option("base", dice -> dice.pick(List.of(2, 10, 10, 16, 36)))
                        .on(
                                _ -> DataType.STRING,
                                (_, dice) -> dice.pick(List.of("", "", "-", "+", "0"))
                                        + new BigInteger(dice.between(1, 65), dice.random())
                                                .toString(dice.pick(List.of(2, 2, 10, 16, 36)))),
                Recipe.of("choose")
                        .on(_ -> DataType.INT32, (_, dice) -> dice.between(0, dice.oneIn(8) ? 4 : 1))
                        .followedBy(operands -> {
                            Dice dice = operands.dice();
                            DataType type = dice.oneIn(2)
                                    ? operands.type()
                                    : Types.any(dice).decoded();
                            return dice.several(1, 4, () -> {
                                Expr literal = lit(dice.oneIn(8) ? null : Values.of(type, false, dice));
                                return dice.oneIn(3) ? literal : operands.typed(type::equals, literal);
                            });
                        }));
    }

    /// Often enough to need a table of its own.
    private static int size(Dice dice) {
        return dice.oneIn(2) ? dice.between(0, 6) : dice.between(65, 200);
    }

    private static DataType kindLike(Recipe.Operands operands) {
        return operands.dice().oneIn(2)
                ? operands.type()
                : Types.like(operands.type(), operands.dice()).decoded();
    }

    private static Expr replacements(Expr old, DataType type, Dice dice) {
        return listOf(
                type, dice.oneIn(5) ? 1 : ((Expr.Typed) old).value().parts().size(), false, dice);
    }

    /// Lists and structs have tests of their own, so for them this is a list that no call takes.
    private static Expr listOf(DataType given, int size, boolean distinct, Dice dice) {
        DataType type = given instanceof DataType.Nested ? DataType.BOOLEAN : given;
        boolean tame = dice.oneIn(2);
        boolean hasNulls = dice.oneIn(2);
        Set<@Nullable Object> seen = new HashSet<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Object value = hasNulls && dice.oneIn(6)
                    ? null
                    : Values.of(type, tame, dice).value();
            if (seen.add(value instanceof Number number ? (Object) (number.floatValue() + 0.0f) : value) || !distinct) {
                values.add(value);
            }
        }
        return lit(Scalar.of(DataType.list(type), values));
    }
}
