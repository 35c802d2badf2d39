package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.CastOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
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

    /// Which part of a list or a struct a cast makes a part of its result from, or -1 for a field that is new.
    public static int sourceOf(Term.Apply cast, int part) {
        return sourceOf(
                (DataType.Nested) cast.arguments().getFirst().type().decoded(),
                (DataType.Nested) cast.type().decoded(),
                part);
    }

    private static int sourceOf(DataType.Nested from, DataType.Nested to, int part) {
        return from instanceof DataType.StructOf(Schema given) && to instanceof DataType.StructOf(Schema wanted)
                ? given.names().indexOf(wanted.names().get(part))
                : part;
    }

    /// How such a cast makes a part of its result from [its source][#sourceOf], given as a column of this name.
    public static Term ofPart(Term.Apply cast, int part, String name) {
        DataType from = ((DataType.Nested) cast.arguments().getFirst().type().decoded())
                .children()
                .get(sourceOf(cast, part));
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
            return partsExist(a, b);
        }
        if (TimeCasts.covers(from, to)) {
            return TimeCasts.exists(from, to);
        }
        return isText(from)
                ? isText(to) || isNumber(to) || to instanceof DataType.Categories
                : isNumber(from)
                        ? isText(to) || isNumber(to)
                        : from instanceof DataType.Categories && (isText(to) || to instanceof DataType.Categories);
    }

    /// A struct's fields go by their names, of which the two must share one.
    private static boolean partsExist(DataType.Nested from, DataType.Nested to) {
        if (from instanceof DataType.UnionOf
                || to instanceof DataType.UnionOf
                || from.stored().getClass() != to.stored().getClass()) {
            return false;
        }
        int[] kept = IntStream.range(0, to.children().size())
                .filter(part -> sourceOf(from, to, part) >= 0)
                .toArray();
        return kept.length > 0
                && IntStream.of(kept)
                        .allMatch(part -> exists(
                                from.children().get(sourceOf(from, to, part)).decoded(),
                                to.children().get(part).decoded()));
    }

    static boolean isNumber(DataType type) {
        return Promotion.isNumber(type) || type instanceof DataType.Bool;
    }

    private static boolean isText(DataType type) {
        return type instanceof DataType.Text || type instanceof DataType.Binary;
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
        if (LongDecimalCasts.covers(from, to)) {
            return LongDecimalCasts.convert(site);
        }
        if (Spans.hold(from) || Spans.hold(to) || from instanceof DataType.Categories) {
            return TextCasts.convert(site);
        }
        return NumberCasts.convert(site, !exact || allows(site, CastOptions.Loss.FLOAT_TRUNCATE));
    }
}
