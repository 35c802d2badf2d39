package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.property.generate.Recipe;
import java.util.List;

final class MathRecipes {
    private MathRecipes() {}

    static List<Recipe> all() {
        return List.of(
                Recipe.of("exp", "ln").inexact(),
                Recipe.of("power", "power_checked")
                        .inexact()
                        .followedBy(operands -> operands.dice().oneIn(2)
                                ? null
                                : List.of(lit(operands.dice().between(0, 5)))),
                Recipe.of("round_binary").followedBy(operands -> List.of(Recipes.count(operands))));
    }
}
