package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.BigArithmetic;
import io.broadhead.expr.body.BigDecimals;
import io.broadhead.expr.body.Binaries;
import io.broadhead.expr.body.Enums;
import io.broadhead.expr.body.Formatting;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Parsing;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.List;

/// Casts to and from strings, and those that pass through a string: of binaries, enums and the longest decimals.
final class TextCasts {
    private TextCasts() {}

    static List<Op> convert(Site site) {
        if (site.type(0) instanceof DataType.Decimal256(var _, int scale)
                && site.type().equals(DataType.FLOAT64)) {
            return List.of(site.call(BigArithmetic.class, "toDouble", site.value(0), scale));
        }
        if (site.type(0) instanceof DataType.Floating
                && site.type() instanceof DataType.Decimal256(int precision, int scale)) {
            return decimal256(
                    site,
                    site.call(
                            Formatting.class,
                            "toDecimal",
                            FloatFunctions.widened(site, site.word(0)),
                            precision,
                            scale));
        }
        return parse(site, Value.of(format(site), Op.TRUE));
    }

    /// The words of a long decimal from its two's complement, of which no bytes mean that it does not fit.
    static List<Op> decimal256(Site site, Op unscaled) {
        site.failIf(site.call(Formatting.class, "isEmpty", unscaled));
        return whole(site, site.call(BigDecimals.class, "stored", unscaled));
    }

    private static List<Op> parse(Site site, Value text) {
        Graph graph = site.graph();
        return switch (site.type()) {
            case DataType.Text _, DataType.Binary _ -> text.words();
            case DataType.Decimal256(int precision, int scale) ->
                decimal256(site, site.call(Formatting.class, "toDecimal", text, precision, scale));
            case DataType.Categories type -> {
                Op code = site.call(Enums.class, "code", graph.prepared(type), text);
                site.failIf(site.call(Integers.class, "less", code, 0L));
                yield List.of(code);
            }
            case DataType.Int type -> {
                site.failIf(graph.not(site.call(Parsing.class, "isInteger", text, type.min(), type.max())));
                yield List.of(site.call(Parsing.class, "integer", text));
            }
            case DataType.Floating(int bits) -> {
                site.failIf(graph.not(site.call(Formatting.class, "isReal", text)));
                yield List.of(site.call(Formatting.class, bits == 32 ? "parseFloat" : "parseDouble", text));
            }
            case DataType.Decimal type ->
                decimal(site, site.call(Formatting.class, "toDecimal", text, type.precision(), type.scale()));
            default -> {
                Op isTrue = site.call(Parsing.class, "isTrue", text);
                site.failIf(graph.not(graph.or(isTrue, site.call(Parsing.class, "isFalse", text))));
                yield List.of(isTrue);
            }
        };
    }

    /// The words of a result of `Formatting.toDecimal`.
    static List<Op> decimal(Site site, Op unscaled) {
        site.failIf(site.call(Formatting.class, "isEmpty", unscaled));
        return Exact.checked(
                        site,
                        site.call(Formatting.class, "word", unscaled, 0),
                        site.call(Formatting.class, "word", unscaled, 64),
                        ((DataType.Decimal) site.type()).precision())
                .words(site.type());
    }

    private static List<Op> format(Site site) {
        Graph graph = site.graph();
        return switch (site.type(0)) {
            case DataType.Text _ -> site.value(0).words();
            case DataType.Binary _ -> {
                site.failIf(graph.not(site.call(Binaries.class, "isText", site.value(0))));
                yield site.value(0).words();
            }
            case DataType.Categories type ->
                whole(site, site.call(Enums.class, "category", graph.prepared(type), site.word(0)));
            case DataType.Decimal256(var _, int scale) ->
                whole(
                        site,
                        site.call(
                                BigDecimals.class, "text", site.value(0), scale, site.type() instanceof DataType.Int));
            case DataType.Int type -> whole(site, site.call(Formatting.class, "integer", site.word(0), type.signed()));
            case DataType.Floating _ -> whole(site, site.call(Formatting.class, "real", site.word(0)));
            case DataType.Decimal type -> {
                Exact value = Exact.of(site, 0);
                yield whole(site, site.call(Formatting.class, "decimal", value.low(), value.highWord(), type.scale()));
            }
            default ->
                ChoiceFunctions.select(
                        site,
                        site.word(0),
                        Value.of(graph, Scalar.of(DataType.STRING, "true")).words(),
                        Value.of(graph, Scalar.of(DataType.STRING, "false")).words());
        };
    }

    private static List<Op> whole(Site site, Op bytes) {
        return List.of(bytes, site.graph().constant(0), site.call(Formatting.class, "length", bytes));
    }
}
