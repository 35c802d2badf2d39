package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.property.generate.Recipe;
import java.util.List;

final class StringRecipes {
    private static final List<String> PATTERNS = List.of(
            "",
            "a",
            "^a",
            "b$",
            "^ab$",
            "a.*b",
            "^a.*b$",
            "warehouse-.*north",
            ".*é.*",
            "^.*b",
            "a.*$",
            "😀.*a.*b",
            "a+b",
            "ab?",
            "^[0-9]+$",
            "a|north",
            "(?i)b",
            "(ab){2}",
            "\\\\",
            "\\.\\d",
            "a\\nb",
            "a.b",
            "^.$",
            "^$",
            "(?s)a.*b",
            "e-\\w*h");

    private StringRecipes() {}

    static List<Recipe> all() {
        return List.of(
                Recipe.of("match_substring_regex")
                        .followedBy(operands -> List.of(lit(operands.dice().pick(PATTERNS)))),
                Recipe.of("str_slice")
                        .followedBy(operands -> List.of(
                                Recipes.count(operands),
                                switch (operands.dice().between(1, 4)) {
                                    case 1 -> lit(null);
                                    case 2 -> Recipes.count(operands);
                                    default -> lit(operands.dice().between(-1, 12));
                                })),
                Recipe.of("str_head", "str_tail").followedBy(operands -> List.of(Recipes.count(operands))));
    }
}
