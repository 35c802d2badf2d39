package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.Option;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Edits;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.scalar.NewText;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.List;

/// Pads strings to a width, and repeats them.
final class PadFunctions {
    private static final TypeRule WIDENED =
            TextRules.of("a string and an integer", TextRules.Takes.STRING, TextRules.Takes.INTEGER);
    private static final Option LEAN_LEFT = Option.flag("lean_left_on_odd_padding", true);

    private enum Place {
        LEFT,
        RIGHT,
        AROUND,
        AFTER_SIGN
    }

    private PadFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                pad("utf8_lpad", "Pads on the left to a number of code points.", false, Place.LEFT),
                pad("utf8_rpad", "Pads on the right to a number of code points.", false, Place.RIGHT),
                pad("utf8_center", "Pads on both sides to a number of code points.", false, Place.AROUND),
                pad(
                        "utf8_zero_fill",
                        "Pads on the left, after any sign, to a number of code points.",
                        false,
                        Place.AFTER_SIGN),
                pad("ascii_lpad", "Pads on the left to a number of bytes.", true, Place.LEFT),
                pad("ascii_rpad", "Pads on the right to a number of bytes.", true, Place.RIGHT),
                pad("ascii_center", "Pads on both sides to a number of bytes.", true, Place.AROUND),
                ScalarFunction.ofWords(
                                "binary_repeat",
                                "The string, a number of times over.",
                                TextRules.of(
                                        "a string or binary, and an integer",
                                        TextRules.Takes.BYTES,
                                        TextRules.Takes.INTEGER),
                                PadFunctions::repeat)
                        .failing((_, operands) -> operands.getFirst() + " cannot be repeated " + operands.getLast()
                                + " times: the count must not be negative, nor the result over 1 GiB"));
    }

    private static ScalarFunction pad(String name, String summary, boolean bytes, Place place) {
        Option padding = new Option(
                "padding",
                place == Place.AFTER_SIGN ? "0" : " ",
                bytes ? "one ASCII character" : "one character",
                value -> value instanceof String text
                        && (bytes
                                        ? text.getBytes(UTF_8).length
                                        : text.codePoints().count())
                                == 1,
                List.of());
        ScalarFunction function = ScalarFunction.ofWords(name, summary, WIDENED, site -> pad(site, bytes, place))
                .failing((_, operands) ->
                        "a string cannot be padded to " + operands.get(1) + ", which is over " + Edits.WIDEST);
        return place == Place.AROUND ? function.options(padding, LEAN_LEFT) : function.options(padding);
    }

    private static List<Op> pad(Site site, boolean bytes, Place place) {
        site.failIf(site.call(Integers.class, "less", Edits.WIDEST, site.word(1)));
        Value text = site.value(0);
        Op width = bytes
                ? site.call(Characters.class, "bytes", Substrings.length(site))
                : site.call(Characters.class, "count", text);
        Op missing = site.call(Edits.class, "missing", site.word(1), width);
        NewText padded = switch (place) {
            case LEFT -> fill(site, site.newText(), missing).append(text);
            case RIGHT -> fill(site, site.newText().append(text), missing);
            case AROUND -> {
                Op left = site.call(Edits.class, "half", missing, site.word(3));
                yield fill(
                        site,
                        fill(site, site.newText(), left).append(text),
                        site.call(Integers.class, "subtract", missing, left));
            }
            case AFTER_SIGN -> {
                Op sign = site.call(Edits.class, "signLength", text);
                yield fill(site, site.newText().append(Substrings.head(site, sign)), missing)
                        .append(Substrings.tail(site, sign));
            }
        };
        return padded.words();
    }

    private static NewText fill(Site site, NewText text, Op times) {
        return text.append(repeatedLength(site, site.value(2), times), Edits.class, "repeat", site.value(2), times);
    }

    private static Op repeatedLength(Site site, Value text, Op times) {
        return site.call(Edits.class, "repeatedLength", Substrings.length(text), times);
    }

    private static List<Op> repeat(Site site) {
        Op length = repeatedLength(site, site.value(0), site.word(1));
        site.failIf(site.call(Integers.class, "less", site.word(1), 0L));
        site.failIf(site.call(Integers.class, "less", (long) Texts.LONGEST, length));
        return site.write(length, Edits.class, "repeat", site.value(0), site.word(1));
    }
}
