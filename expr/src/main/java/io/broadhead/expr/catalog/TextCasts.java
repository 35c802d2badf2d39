package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Formatting;
import io.broadhead.expr.body.Parsing;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import java.util.List;

/// Casts between strings and numbers or Booleans.
final class TextCasts {
    private TextCasts() {}

    static List<Op> parse(Site site) {
        Graph graph = site.graph();
        Value text = site.value(0);
        return switch (site.type()) {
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

    static List<Op> format(Site site) {
        Graph graph = site.graph();
        return switch (site.type(0)) {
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
