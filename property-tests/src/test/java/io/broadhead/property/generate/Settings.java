package io.broadhead.property.generate;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.expr.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Draws the literals that follow a function's first argument, where arbitrary operands would seldom mean
/// anything.
final class Settings {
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
    private static final List<String> DURATIONS = List.of(
            "1d", "3d", "48h", "1w", "2w", "1mo", "5mo", "1q", "1y", "7y", "1h", "2h", "15m", "7s", "250ms", "700us",
            "3ns", "2d12h", "1mo1d", "-1d", "-1y2mo", "-90m", "0s", "3i");

    private Settings() {}

    /// Null where the function takes operands like its first.
    static @Nullable List<Expr> of(String function, Dice dice) {
        return switch (function) {
            case "match_substring_regex" -> List.of(lit(dice.pick(PATTERNS)));
            case "truncate", "offset_by" -> List.of(lit(dice.pick(DURATIONS)));
            case "str_slice" ->
                dice.oneIn(4) ? null : List.of(count(dice), dice.oneIn(4) ? lit(null) : lit(dice.between(-1, 12)));
            case "str_head", "str_tail", "round_binary" -> dice.oneIn(4) ? null : List.of(count(dice));
            case "power", "power_checked" -> dice.oneIn(2) ? null : List.of(lit(dice.between(0, 5)));
            default -> null;
        };
    }

    private static Expr count(Dice dice) {
        return lit(dice.oneIn(4) ? dice.between(-25, 25) : dice.between(-3, 3));
    }
}
