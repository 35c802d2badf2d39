package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Choices;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/// Equality and order. Integers, decimals and times compare exactly, whatever their widths and units.
final class ComparisonFunctions {
    private static final String COMPARABLE = "numbers, strings, Booleans, times, lists or structs, all of one kind";
    private static final TypeRule PAIR = comparable(2);

    /// A month is neither more nor less than 30 days.
    private static final TypeRule ORDERED = new TypeRule(
            COMPARABLE,
            2,
            2,
            operands -> resolve(operands)
                    .filter(typing ->
                            !typing.arguments().getFirst().type().decoded().equals(DataType.INTERVAL)));

    private ComparisonFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of("eq", "Equal.", PAIR, site -> equal(site, 0, 1))
                        .alias("equal"),
                ScalarFunction.of("ne", "Not equal.", PAIR, site -> site.graph().not(equal(site, 0, 1)))
                        .alias("not_equal"),
                ScalarFunction.of("lt", "Less.", ORDERED, site -> less(site, 0, 1))
                        .alias("less"),
                ScalarFunction.of("le", "Less or equal.", ORDERED, site -> lessOrEqual(site, 0, 1))
                        .alias("less_equal"),
                ScalarFunction.of("gt", "Greater.", ORDERED, site -> less(site, 1, 0))
                        .alias("greater"),
                ScalarFunction.of("ge", "Greater or equal.", ORDERED, site -> lessOrEqual(site, 1, 0))
                        .alias("greater_equal"),
                ScalarFunction.of(
                                "eq_missing",
                                "Equal, or both null. Never null.",
                                PAIR,
                                ComparisonFunctions::sameOrMissing)
                        .ownNulls(),
                ScalarFunction.of(
                                "ne_missing",
                                "Not equal, or only one null. Never null.",
                                PAIR,
                                site -> site.graph().not(sameOrMissing(site)))
                        .ownNulls(),
                ScalarFunction.of(
                                "is_close",
                                "Whether two differ by at most `abs_tol`, or `rel_tol` times the larger.",
                                TypeRule.asFloats(2).giving(DataType.BOOLEAN).andOptions(),
                                ComparisonFunctions::isClose)
                        .options(
                                tolerance("abs_tol", 0), tolerance("rel_tol", 1e-9), Option.flag("nans_equal", false)));
    }

    private static Option tolerance(String name, double fallback) {
        return new Option(name, fallback, "a number from 0 up", value -> (Double) value >= 0, List.of());
    }

    static TypeRule comparable(int arity) {
        return new TypeRule(COMPARABLE, arity, arity, ComparisonFunctions::resolve);
    }

    private static Optional<TypeRule.Typing> resolve(List<Operand> operands) {
        List<Term> terms = Promotion.adapt(operands, DataType.INT64);
        boolean exact =
                terms.stream().allMatch(term -> Promotion.isExact(term.type().decoded()));
        Optional<DataType> common = exact ? Optional.of(DataType.INT64) : Promotion.common(terms);
        return common.map(type -> new TypeRule.Typing(
                type instanceof DataType.Floating
                                || type instanceof DataType.Nested
                                || type instanceof DataType.Decimal256
                        ? TypeRule.promoted(terms, type).arguments().stream()
                                .map(NestedKeys::encode)
                                .toList()
                        : alike(terms),
                DataType.BOOLEAN));
    }

    /// Gives each constant the type of the column beside it where that loses nothing, so that no row is rescaled.
    private static List<Term> alike(List<Term> terms) {
        DataType target = terms.stream()
                .filter(term -> !(term instanceof Term.Constant))
                .findFirst()
                .orElse(terms.getFirst())
                .type()
                .decoded();
        return terms.stream().map(term -> exactlyAs(target, term)).toList();
    }

    private static Term exactlyAs(DataType type, Term term) {
        if (!(term instanceof Term.Constant(Scalar constant)) || term.type().equals(type)) {
            return term;
        }
        Object value = ValueSet.asValueOf(type, constant.value());
        return value == null && !constant.isNull() ? term : new Term.Constant(Scalar.of(type, value));
    }

    static Op equal(Site site, int a, int b) {
        Graph graph = site.graph();
        return switch (site.type(a)) {
            case DataType.Bool _ -> graph.select(site.word(a), site.word(b), graph.not(site.word(b)));
            case DataType.Text _, DataType.Binary _, DataType.Decimal256 _ ->
                site.call(Strings.class, "equal", site.value(a), site.value(b));
            case DataType.Floating _ -> floats(site, "equal", a, b);
            default ->
                bothUnsigned(site, a, b)
                        ? site.call(Integers.class, "equal", site.word(a), site.word(b))
                        : aligned(site, a, b).equal(aligned(site, b, a));
        };
    }

    private static Op less(Site site, int a, int b) {
        return switch (site.type(a)) {
            case DataType.Bool _ -> site.graph().and(site.graph().not(site.word(a)), site.word(b));
            case DataType.Text _, DataType.Binary _, DataType.Decimal256 _ ->
                site.call(Strings.class, "less", site.value(a), site.value(b));
            case DataType.Floating _ -> floats(site, "less", a, b);
            default ->
                bothUnsigned(site, a, b)
                        ? site.call(Integers.class, "lessUnsigned", site.word(a), site.word(b))
                        : aligned(site, a, b).less(aligned(site, b, a));
        };
    }

    private static Op lessOrEqual(Site site, int a, int b) {
        return site.type(a) instanceof DataType.Floating
                ? floats(site, "lessOrEqual", a, b)
                : site.graph().not(less(site, b, a));
    }

    private static Op floats(Site site, String body, int a, int b) {
        return site.call(
                Floats.class,
                body,
                FloatFunctions.widened(site, site.word(a)),
                FloatFunctions.widened(site, site.word(b)));
    }

    private static boolean bothUnsigned(Site site, int a, int b) {
        return site.type(a) instanceof DataType.Int x
                && site.type(b) instanceof DataType.Int y
                && !x.signed()
                && !y.signed();
    }

    /// An argument in the finer of its own unit and the other's.
    private static Exact aligned(Site site, int argument, int other) {
        BigInteger own = Casts.stepsPerUnit(site.type(argument));
        return Exact.of(site, argument)
                .times(Casts.stepsPerUnit(site.type(other)).max(own).divide(own));
    }

    private static Op sameOrMissing(Site site) {
        Graph graph = site.graph();
        Op other = site.value(1).valid();
        return graph.select(site.value(0).valid(), graph.and(other, equal(site, 0, 1)), graph.not(other));
    }

    private static Op isClose(Site site) {
        Op a = FloatFunctions.widened(site, site.word(0));
        Op b = FloatFunctions.widened(site, site.word(1));
        Graph graph = site.graph();
        Op bothNaN = graph.and(SetFunctions.isNaN(site, a), SetFunctions.isNaN(site, b));
        return graph.or(
                site.call(Choices.class, "isClose", a, b, site.word(2), site.word(3)),
                graph.and(site.word(4), bothNaN));
    }
}
