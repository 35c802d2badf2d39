package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.property.generate.Recipe;
import java.util.List;

final class TimeRecipes {
    private static final List<String> DURATIONS = List.of(
            "1d", "3d", "48h", "1w", "2w", "1mo", "5mo", "1q", "1y", "7y", "1h", "2h", "15m", "7s", "250ms", "700us",
            "3ns", "2d12h", "1mo1d", "-1d", "-1y2mo", "-90m", "0s", "3i");

    private TimeRecipes() {}

    static List<Recipe> all() {
        return List.of(Recipe.of("truncate", "offset_by")
                .followedBy(operands -> List.of(lit(operands.dice().pick(DURATIONS)))));
    }
}
