package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Characters;
import io.broadhead.expr.body.Edits;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Lengths and parts of strings. A part with no step shares its string's bytes.
final class SubstringFunctions {
    private static final TypeRule END =
            TextRules.of("a string or binary, and an integer", TextRules.Takes.BYTES, TextRules.Takes.INTEGER);
    private static final TypeRule RANGE = TextRules.of(
            "a string or binary, and two integers",
            TextRules.Takes.BYTES,
            TextRules.Takes.INTEGER,
            TextRules.Takes.INTEGER);
    private static final Option STEP =
            new Option("step", 1L, "an integer other than 0", value -> (Long) value != 0, List.of());

    private SubstringFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                        "utf8_length",
                        "The number of code points.",
                        TextRules.STRING.giving(DataType.INT32),
                        site -> site.call(Characters.class, "count", site.value(0))),
                ScalarFunction.of(
                        "binary_length",
                        "The number of bytes.",
                        TextRules.BYTES.giving(DataType.INT32),
                        site -> site.call(Characters.class, "bytes", Substrings.length(site))),
                ScalarFunction.ofWords(
                                "str_slice",
                                "The code points, or binary's bytes, from an offset, which counts from the end if negative, up to a length. A null length takes the rest.",
                                RANGE,
                                SubstringFunctions::slice)
                        .ownNulls()
                        .failing((_, operands) -> "a slice cannot have the negative length " + operands.getLast()),
                ScalarFunction.ofWords(
                        "str_head",
                        "The first n of them, or all but the last -n.",
                        END,
                        site -> Substrings.head(site, position(site, site.word(1), isBinary(site)))
                                .words()),
                ScalarFunction.ofWords(
                        "str_tail",
                        "The last n of them, or all but the first -n.",
                        END,
                        site -> Substrings.tail(
                                        site,
                                        position(
                                                site,
                                                site.call(Characters.class, "tailIndex", site.word(1)),
                                                isBinary(site)))
                                .words()),
                ScalarFunction.ofWords(
                                "utf8_slice_codeunits",
                                "Python's slice of the code points, from a start to a stop that may be null.",
                                TextRules.of(
                                        "a string and two integers",
                                        TextRules.Takes.STRING,
                                        TextRules.Takes.INTEGER,
                                        TextRules.Takes.INTEGER),
                                site -> stride(site, false))
                        .ownNulls()
                        .options(STEP),
                ScalarFunction.ofWords(
                                "binary_slice",
                                "The same of the bytes, as binary.",
                                RANGE.giving(DataType.BINARY),
                                site -> stride(site, true))
                        .ownNulls()
                        .options(STEP));
    }

    private static boolean isBinary(Site site) {
        return TextRules.onBytes(site.arguments());
    }

    /// The position of the first argument's byte or code point at an index, which counts from the end if negative.
    static Op position(Site site, Op index, boolean bytes) {
        return bytes
                ? site.call(Edits.class, "position", Substrings.length(site), index)
                : site.call(Characters.class, "position", site.value(0), index);
    }

    /// The last argument where it is not null, and else `open`.
    private static Op limit(Site site, Op given, long open) {
        site.validOnlyIf(site.graph().and(site.value(0).valid(), site.value(1).valid()));
        return site.graph().select(site.value(2).valid(), given, site.graph().constant(open));
    }

    private static List<Op> slice(Site site) {
        Op stop = limit(site, site.call(Characters.class, "sliceStop", site.word(1), site.word(2)), Long.MAX_VALUE);
        site.failIf(site.graph().and(site.value(2).valid(), site.call(Integers.class, "less", site.word(2), 0L)));
        return Substrings.part(
                site, position(site, site.word(1), isBinary(site)), position(site, stop, isBinary(site)));
    }

    private static List<Op> stride(Site site, boolean bytes) {
        long step = site.options().integer(STEP.name());
        Op stop = limit(site, site.word(2), step > 0 ? Long.MAX_VALUE : Long.MIN_VALUE);
        if (step != 1) {
            return site.write(
                    Substrings.length(site),
                    Edits.class,
                    "stride",
                    site.value(0),
                    site.word(1),
                    stop,
                    site.word(3),
                    bytes);
        }
        Op start = position(site, site.word(1), bytes);
        return Substrings.part(site, start, site.call(Characters.class, "later", start, position(site, stop, bytes)));
    }
}
