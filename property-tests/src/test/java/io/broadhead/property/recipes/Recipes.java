package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Recipe;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Every family's recipes, by function.
public final class Recipes {
    private static final Recipe PLAIN = Recipe.of();

    private static final Map<String, Recipe> BY_NAME = Stream.of(
                    MathRecipes.all(), LogicRecipes.all(), StringRecipes.all(), TimeRecipes.all())
            .flatMap(List::stream)
            .flatMap(recipe -> recipe.functions().stream()
                    .map(name -> Map.entry(Catalog.named(name).name(), recipe)))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    private Recipes() {}

    public static Recipe of(String function) {
        return BY_NAME.getOrDefault(function, PLAIN);
    }

    /// A small count, now and then negative or from a column.
    static Expr count(Recipe.Operands operands) {
        Dice dice = operands.dice();
        Expr literal = lit(dice.oneIn(4) ? dice.between(-25, 25) : dice.between(-3, 3));
        return dice.oneIn(4) ? operands.typed(DataType.Int.class::isInstance, literal) : literal;
    }
}
