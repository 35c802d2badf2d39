package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Formatting;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Term;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Conversions between types: the strict `cast`, `try_cast`, and the promotions that type checking inserts.
public final class Casts {
    private static final TypeRule TYPED_BY_TARGET = new TypeRule("a value and a type", 1, 1, _ -> Optional.empty());
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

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
        if (Promotion.isNull(source)) {
            return new Term.Constant(Scalar.of(to, null));
        }
        if (!exists(source.type().decoded(), to.decoded())) {
            throw new InvalidQueryException("there is no cast from " + source.type() + " to " + to);
        }
        return call(strict ? STRICT : LENIENT, source, to);
    }

    private static Term call(ScalarFunction flat, Term source, DataType to) {
        return source.type().equals(to)
                ? source
                : new Term.Apply(
                        to.decoded() instanceof DataType.Nested ? requireNonNull(NESTED.get(flat.name())) : flat,
                        List.of(source),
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
                ((DataType.Nested) cast.type().decoded()).children().get(part));
    }

    public static Term promote(Term source, DataType to) {
        return source.type().decoded().equals(to) ? source : call(PROMOTE, source, to);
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
        if (isTime(from) && isTime(to)) {
            boolean crossesDays = from instanceof DataType.Days != to instanceof DataType.Days;
            return !crossesDays || (isUtc(from) && isUtc(to));
        }
        return meets(from, to) || meets(to, from);
    }

    /// Whether flat types convert both ways. Each such pair is listed once.
    private static boolean meets(DataType a, DataType b) {
        return switch (a) {
            case DataType.Bool _, DataType.Int _, DataType.Floating _, DataType.Decimal _ ->
                isNumberOrText(b) || b instanceof DataType.Bool;
            case DataType.Decimal256 _ -> isNumberOrText(b) || b instanceof DataType.Decimal256;
            case DataType.Days _, DataType.Timestamp _ -> b instanceof DataType.Int;
            case DataType.TimeOfDay _, DataType.Elapsed _ -> b instanceof DataType.Int || a.getClass() == b.getClass();
            case DataType.Binary _ -> b instanceof DataType.Text;
            case DataType.Categories _ -> b instanceof DataType.Text || b instanceof DataType.Categories;
            default -> false;
        };
    }

    private static boolean isNumberOrText(DataType type) {
        return Promotion.isExact(type) || type instanceof DataType.Floating || type instanceof DataType.Text;
    }

    private static boolean isTime(DataType type) {
        return type instanceof DataType.Days || type instanceof DataType.Timestamp;
    }

    private static boolean isUtc(DataType time) {
        return !(time instanceof DataType.Timestamp(var _, String zone))
                || zone == null
                || ZoneId.of(zone).normalized().equals(ZoneOffset.UTC);
    }

    /// How many of a type's steps make one: one, for numbers, a day, for dates and timestamps, and a second,
    /// for times and durations.
    static BigInteger stepsPerUnit(DataType type) {
        return switch (type) {
            case DataType.Decimal decimal -> BigInteger.TEN.pow(decimal.scale());
            case DataType.Timestamp time ->
                BigInteger.valueOf(SECONDS_PER_DAY * time.unit().perSecond());
            case DataType.TimeOfDay _, DataType.Elapsed _ -> BigInteger.TEN.pow(fractionDigits(type));
            default -> BigInteger.ONE;
        };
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
                Exact value = rescaled(site, from, to);
                site.failIf(value.exceeds(to));
                yield value.words(to);
            }
        };
    }

    private static Exact rescaled(Site site, DataType from, DataType to) {
        Exact value = Exact.of(site, 0);
        if (from instanceof DataType.Timestamp && to instanceof DataType.Days) {
            Op day = site.call(
                    Integers.class,
                    "floorDivide",
                    value.low(),
                    stepsPerUnit(from).longValue());
            return new Exact(site, day, null, value.estimate(), value.digits());
        }
        if (from instanceof DataType.Days && to instanceof DataType.Timestamp) {
            return value.times(stepsPerUnit(to));
        }
        if (from instanceof DataType.Int && Refined.core(site.declaredType()).equals(DataType.DATE64)) {
            Op day = site.call(Integers.class, "floorDivide", value.low(), MILLIS_PER_DAY);
            Exact days = new Exact(site, day, null, value.estimate(), value.digits());
            site.failIf(site.graph()
                    .not(days.times(BigInteger.valueOf(MILLIS_PER_DAY)).equal(value)));
            return days;
        }
        if (to instanceof DataType.Int && Refined.core(site.declaredType(0)).equals(DataType.DATE64)) {
            return value.times(BigInteger.valueOf(MILLIS_PER_DAY));
        }
        return Promotion.isExact(from) == Promotion.isExact(to)
                ? value.shift(fractionDigits(to) - fractionDigits(from))
                : value;
    }

    private static int fractionDigits(DataType type) {
        return switch (type) {
            case DataType.Decimal decimal -> decimal.scale();
            case DataType.Timestamp time -> time.unit().digits();
            case DataType.TimeOfDay(TimeUnit unit) -> unit.digits();
            case DataType.Elapsed(TimeUnit unit) -> unit.digits();
            default -> 0;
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
