package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Formatting;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Conversions between types: the strict `cast`, `try_cast`, and the promotions that type checking inserts.
public final class Casts {
    private static final TypeRule TYPED_BY_TARGET = new TypeRule("a value and a type", 1, 1, _ -> Optional.empty());

    private static final ScalarFunction STRICT = cast("cast", site -> convert(site, true));
    private static final ScalarFunction LENIENT = cast("try_cast", site -> {
        List<Op> words = convert(site, true);
        site.nullInsteadOfFailing();
        return words;
    });

    /// As the strict cast, except that an integer may round on its way to a float.
    private static final ScalarFunction PROMOTE = cast("promote", site -> convert(site, false));

    /// The three casts as they apply to lists and structs, where they convert each part.
    private static final Map<String, ScalarFunction> NESTED = Stream.of(STRICT, LENIENT, PROMOTE)
            .collect(Collectors.toMap(
                    ScalarFunction::name,
                    flat -> cast(flat.name(), flat.equals(LENIENT) ? OnVectors.NEVER_FAILS : OnVectors.MAY_FAIL)));

    private Casts() {}

    private static ScalarFunction cast(String name, ScalarFunction.Body body) {
        return ScalarFunction.ofWords(name, "The value in another type.", TYPED_BY_TARGET, body)
                .failing((term, operands) -> "cannot cast " + operands.getFirst() + " from "
                        + term.arguments().getFirst().type() + " to " + term.type());
    }

    public static boolean isCast(ScalarFunction function) {
        return function.types().equals(TYPED_BY_TARGET);
    }

    /// A cast that the user wrote.
    ///
    /// @throws InvalidQueryException if no value of the source's type converts to `to`
    public static Term explicit(Term source, DataType to, boolean strict) {
        return explicit(source, to, strict, CastOptions.defaults());
    }

    /// A cast with options, whose names become its second argument if there are any.
    public static Term explicit(Term source, DataType to, boolean strict, CastOptions options) {
        if (Promotion.isNull(source)) {
            return new Term.Constant(Scalar.of(to, null));
        }
        if (!exists(source.type().decoded(), to.decoded())) {
            throw new InvalidQueryException("there is no cast from " + source.type() + " to " + to);
        }
        String names = options.allowed().stream()
                .sorted()
                .map(CastOptions.Loss::option)
                .collect(Collectors.joining(" "));
        List<Term> rest = names.isEmpty() ? List.of() : List.of(new Term.Constant(Scalar.of(DataType.STRING, names)));
        return call(strict ? STRICT : LENIENT, source, to, rest);
    }

    /// Whether the cast that is being lowered accepts a loss.
    static boolean allows(Site site, CastOptions.Loss loss) {
        return site.arity() > 1 && site.text(1).contains(loss.option());
    }

    private static Term call(ScalarFunction flat, Term source, DataType to, List<Term> options) {
        return source.type().equals(to)
                ? source
                : new Term.Apply(
                        to.decoded() instanceof DataType.Nested ? requireNonNull(NESTED.get(flat.name())) : flat,
                        Stream.concat(Stream.of(source), options.stream()).toList(),
                        to);
    }

    /// What a cast of lists or structs does to one of their parts, given as a column of this name.
    public static Term ofPart(Term.Apply cast, int part, String name) {
        DataType from = ((DataType.Nested) cast.arguments().getFirst().type().decoded())
                .children()
                .get(part);
        ScalarFunction flat = Stream.of(STRICT, LENIENT, PROMOTE)
                .filter(kind -> cast.is(kind.name()))
                .findFirst()
                .orElseThrow();
        return call(
                flat,
                new Term.Column(name, from),
                ((DataType.Nested) cast.type().decoded()).children().get(part),
                cast.arguments().subList(1, cast.arguments().size()));
    }

    public static Term promote(Term source, DataType to) {
        return source.type().decoded().equals(to) ? source : call(PROMOTE, source, to, List.of());
    }

    /// Whether two types are lists, maps, or structs whose fields have the same names in the same order.
    static boolean sameShape(DataType.Nested a, DataType.Nested b) {
        return a.getClass() == b.getClass()
                && !(a instanceof DataType.UnionOf)
                && a.children().size() == b.children().size()
                && a.withChildren(b.children()).equals(b);
    }

    private static boolean exists(DataType from, DataType to) {
        if (from.equals(to) || from instanceof DataType.Nothing) {
            return true;
        }
        if (from instanceof DataType.Nested a && to instanceof DataType.Nested b) {
            return sameShape(a instanceof DataType.MapOf ? a.stored() : a, b instanceof DataType.MapOf ? b.stored() : b)
                    && IntStream.range(0, a.children().size())
                            .allMatch(i -> exists(
                                    a.children().get(i).decoded(),
                                    b.children().get(i).decoded()));
        }
        return TimeCasts.covers(from, to) ? TimeCasts.exists(from, to) : meets(from, to) || meets(to, from);
    }

    /// Whether flat types convert both ways. Each such pair is listed once.
    private static boolean meets(DataType a, DataType b) {
        return switch (a) {
            case DataType.Bool _, DataType.Int _, DataType.Floating _, DataType.Decimal _ ->
                isNumberOrText(b) || b instanceof DataType.Bool;
            case DataType.Decimal256 _ -> isNumberOrText(b) || b instanceof DataType.Decimal256;
            case DataType.Binary _ -> b instanceof DataType.Text;
            case DataType.Categories _ -> b instanceof DataType.Text || b instanceof DataType.Categories;
            default -> false;
        };
    }

    private static boolean isNumberOrText(DataType type) {
        return Promotion.isExact(type) || type instanceof DataType.Floating || type instanceof DataType.Text;
    }

    /// How many of a type's steps make one: one, for numbers, a day, for dates and timestamps, and a second,
    /// for times and durations.
    static BigInteger stepsPerUnit(DataType type) {
        return type instanceof DataType.Decimal decimal
                ? BigInteger.TEN.pow(decimal.scale())
                : TimeCasts.stepsPerUnit(type);
    }

    private static List<Op> convert(Site site, boolean exact) {
        return Refinements.narrow(site, toBase(site, exact));
    }

    private static List<Op> toBase(Site site, boolean exact) {
        DataType from = site.type(0);
        DataType to = site.type();
        if (from.equals(to)) {
            return site.value(0).words();
        }
        if (from instanceof DataType.Nothing) {
            return Value.of(site.graph(), Scalar.of(to, null)).words();
        }
        if (TimeCasts.covers(from, to)) {
            return TimeCasts.convert(site);
        }
        if (Spans.hold(from) || Spans.hold(to) || from instanceof DataType.Categories) {
            return TextCasts.convert(site);
        }
        if (from instanceof DataType.Bool) {
            return fromBoolean(site);
        }
        if (from instanceof DataType.Floating) {
            return fromFloat(site, FloatFunctions.widened(site, site.word(0)));
        }
        return switch (to) {
            case DataType.Bool _ -> List.of(site.graph().not(Exact.of(site, 0).isZero()));
            case DataType.Floating(int bits) -> List.of(toFloat(site, bits, exact));
            default -> {
                Exact value = Exact.of(site, 0)
                        .shift(Promotion.asDecimal(to).scale()
                                - Promotion.asDecimal(from).scale());
                site.failIf(value.exceeds(to));
                yield value.words(to);
            }
        };
    }

    private static List<Op> fromBoolean(Site site) {
        Graph graph = site.graph();
        DataType to = site.type();
        if (to instanceof DataType.Decimal decimal && decimal.scale() == decimal.precision()) {
            site.failIf(site.word(0));
            return Value.of(graph, Scalar.of(to, 0)).words();
        }
        return ChoiceFunctions.select(
                site,
                site.word(0),
                constantOne(site),
                Value.of(graph, Scalar.of(to, 0)).words());
    }

    private static List<Op> constantOne(Site site) {
        if (site.type() instanceof DataType.Decimal decimal
                && decimal.scale() > 18
                && !site.graph().isWide()) {
            site.graph().widenIf(Op.TRUE);
        }
        return Value.of(site.graph(), Scalar.of(site.type(), 1)).words();
    }

    private static List<Op> fromFloat(Site site, Op value) {
        Graph graph = site.graph();
        return switch (site.type()) {
            case DataType.Bool _ -> List.of(graph.not(site.call(Floats.class, "equal", value, 0.0)));
            case DataType.Int type -> {
                double end = Math.scalb(1.0, type.signed() ? type.bits() - 1 : type.bits());
                site.failIf(graph.not(site.call(Conversions.class, "isWholeIn", value, (double) type.min(), end)));
                yield List.of(site.call(Conversions.class, "toInteger", value));
            }
            case DataType.Decimal type ->
                TextCasts.decimal(
                        site, site.call(Formatting.class, "toDecimal", value, type.precision(), type.scale()));
            case DataType.Floating(int bits)
            when bits == 32 -> {
                site.failIf(site.call(Conversions.class, "narrowOverflows", value));
                yield List.of(site.call(Conversions.class, "narrow", value));
            }
            default -> List.of(value);
        };
    }

    private static Op toFloat(Site site, int bits, boolean exact) {
        if (site.type(0) instanceof DataType.Int type) {
            int significand = bits == 32 ? 24 : 53;
            if (exact && type.bits() > significand) {
                site.failIf(site.call(Conversions.class, "inexact", site.word(0), type.signed(), significand));
            }
            String body = (bits == 32 ? "toFloat" : "toDouble") + (type.equals(DataType.UINT64) ? "Unsigned" : "");
            return site.call(Conversions.class, body, site.word(0));
        }
        Op value = site.call(
                Floats.class,
                "divide",
                Exact.of(site, 0).estimate(),
                stepsPerUnit(site.type(0)).doubleValue());
        return bits == 32 ? site.call(Conversions.class, "narrow", value) : value;
    }
}
