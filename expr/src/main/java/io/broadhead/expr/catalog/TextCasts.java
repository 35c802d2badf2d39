package io.broadhead.expr.catalog;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Binaries;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.DecimalParsing;
import io.broadhead.expr.body.FloatParsing;
import io.broadhead.expr.body.FloatText;
import io.broadhead.expr.body.Int256;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Numerals;
import io.broadhead.expr.body.Parsing;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Casts to and from strings, and those that pass through a string: of binaries and enums.
final class TextCasts {
    private static final int DECIMAL_RADIX = 10;

    private TextCasts() {}

    static List<Op> convert(Site site) {
        return parse(site, format(site));
    }

    private static boolean truncates(Site site) {
        return Casts.allows(site, CastOptions.Loss.DECIMAL_TRUNCATE);
    }

    private static List<Op> parse(Site site, Value text) {
        Graph graph = site.graph();
        return switch (site.type()) {
            case DataType.Text _, DataType.Binary _ -> text.words();
            case DataType.Decimal256(int precision, int scale) ->
                LongExact.unchecked(
                                site,
                                Int256.BYTES,
                                DecimalParsing.class,
                                "write",
                                text,
                                precision,
                                scale,
                                truncates(site))
                        .fitting();
            case DataType.Categories type -> {
                Op code = MemberTable.ofList(DataType.STRING, new ArrayList<@Nullable Object>(type.names()))
                        .search(site, DataType.STRING, text);
                site.failIf(site.call(Integers.class, "less", code, 0L));
                yield List.of(code);
            }
            case DataType.Int type -> List.of(parseInteger(site, text, type, DECIMAL_RADIX));
            case DataType.Floating(int width) -> {
                Op bits = site.call(FloatParsing.class, width == 32 ? "floatBits" : "doubleBits", text);
                site.failIf(site.call(Integers.class, "equal", bits, FloatParsing.REFUSED));
                yield List.of(site.call(Conversions.class, width == 32 ? "floatOfBits" : "doubleOfBits", bits));
            }
            case DataType.Decimal type -> parseDecimal(site, text, type);
            default -> {
                Op isTrue = site.call(Parsing.class, "isTrue", text);
                site.failIf(graph.not(graph.or(isTrue, site.call(Parsing.class, "isFalse", text))));
                yield List.of(isTrue);
            }
        };
    }

    static Op parseInteger(Site site, Value text, DataType.Int type, int radix) {
        Object known = radix == DECIMAL_RADIX ? site.call(Parsing.class, "shortInteger", text) : Parsing.REFUSED;
        site.failIf(
                site.graph().not(site.call(Parsing.class, "isInteger", known, text, radix, type.min(), type.max())));
        return site.call(Parsing.class, "integer", known, text, radix);
    }

    private static List<Op> parseDecimal(Site site, Value text, DataType.Decimal type) {
        if (!type.wide()) {
            Op unscaled =
                    site.call(DecimalParsing.class, "unscaled", text, type.precision(), type.scale(), truncates(site));
            site.failIf(site.call(Integers.class, "equal", unscaled, Parsing.REFUSED));
            return List.of(unscaled);
        }
        Op plain = site.call(DecimalParsing.class, "plain", text, type.precision(), type.scale());
        Function<Boolean, Op> word = high -> site.call(
                DecimalParsing.class, "word", plain, text, type.precision(), type.scale(), truncates(site), high);
        Op refused = site.call(Integers.class, "equal", word.apply(true), Parsing.REFUSED);
        site.failIf(refused);
        // Text that is refused needs no second word to tell so.
        Op high = site.graph().select(refused, site.call(Wide.class, "signOf", word.apply(false)), word.apply(true));
        return Exact.checked(site, word.apply(false), high, type.precision()).words(type);
    }

    private static Value format(Site site) {
        Graph graph = site.graph();
        List<Op> words = switch (site.type(0)) {
            case DataType.Text _ -> site.value(0).words();
            case DataType.Binary _ ->
                site.type() instanceof DataType.Text
                        ? validated(site)
                        : site.value(0).words();
            case DataType.Categories type -> {
                Op code = graph.select(site.value(0).valid(), site.word(0), graph.constant(-1L));
                yield ValueTable.read(
                                site,
                                DataType.STRING,
                                ValueTable.of(DataType.STRING, new ArrayList<@Nullable Object>(type.names())),
                                code)
                        .words();
            }
            case DataType.Decimal256(var _, int scale) ->
                site.write(Numerals.LONG_DECIMAL_ROOM, Numerals.class, "decimal", site.value(0), scale);
            case DataType.Int type ->
                site.write(
                        Numerals.INTEGER_BYTES, Numerals.class, type.signed() ? "integer" : "unsigned", site.word(0));
            case DataType.Floating _ -> site.write(FloatText.MOST_BYTES, FloatText.class, "shortest", site.word(0));
            case DataType.Decimal type -> {
                Exact value = Exact.of(site, 0);
                yield site.write(
                        Numerals.DECIMAL_BYTES, Numerals.class, "decimal", value.low(), value.highWord(), type.scale());
            }
            default -> either(site, "true", "false").words();
        };
        return Value.of(words, Op.TRUE);
    }

    private static List<Op> validated(Site site) {
        Value bytes = site.value(0);
        if (Casts.allows(site, CastOptions.Loss.INVALID_UTF8)) {
            return site.write(
                    site.call(Texts.class, "room", bytes.words().getLast(), 3, 0), Binaries.class, "repaired", bytes);
        }
        site.failIf(site.graph().not(site.call(Binaries.class, "isText", bytes)));
        return bytes.words();
    }

    private static Value either(Site site, String ifTrue, String ifFalse) {
        Function<String, List<Op>> words =
                text -> Value.of(site.graph(), Scalar.of(DataType.STRING, text)).words();
        return Value.of(ChoiceFunctions.select(site, site.word(0), words.apply(ifTrue), words.apply(ifFalse)), Op.TRUE);
    }
}
