package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What the arithmetic functions do where an operand is a date, time, timestamp, duration or interval. It never wraps.
final class TimeArithmetic {
    private static final String ALSO = " or temporal values";
    private static final DataType SECONDS = DataType.duration(TimeUnit.SECOND);

    private enum Operation {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        DIVIDE_CHECKED,
        FLOOR_DIVIDE,
        FLOOR_MOD,
        NEGATE,
        ABS,
        SIGN;

        static @Nullable Operation named(String function) {
            return switch (function) {
                case "add", "add_checked" -> ADD;
                case "sub", "subtract_checked" -> SUBTRACT;
                case "mul", "multiply_checked" -> MULTIPLY;
                case "div", "true_divide" -> DIVIDE;
                case "divide_checked" -> DIVIDE_CHECKED;
                case "floor_divide" -> FLOOR_DIVIDE;
                case "floor_mod" -> FLOOR_MOD;
                case "negate", "negate_checked" -> NEGATE;
                case "abs", "abs_checked" -> ABS;
                case "sign" -> SIGN;
                default -> null;
            };
        }
    }

    private TimeArithmetic() {}

    /// A function that also takes temporal operands, if it has a meaning for them.
    static ScalarFunction extend(ScalarFunction function) {
        Operation operation = Operation.named(function.name());
        if (operation == null) {
            return function;
        }
        TypeRule numbers = function.types();
        TypeRule types = new TypeRule(
                numbers.accepts() + ALSO,
                numbers.fewest(),
                numbers.most(),
                operands -> operands.stream().anyMatch(operand -> isTemporal(operand.type()))
                        ? resolve(operation, operands)
                        : numbers.resolver().apply(operands));
        return function.computed(
                types,
                site -> isTemporal(site.type(0)) || isTemporal(site.type(site.arity() - 1))
                        ? emit(site, operation)
                        : function.body().emit(site));
    }

    static boolean isTemporal(DataType type) {
        return TimeRule.Kind.COUNTED.takes(type) || isInterval(type);
    }

    private static boolean isInterval(DataType type) {
        return type instanceof DataType.MonthDayNano;
    }

    private static boolean isDuration(DataType type) {
        return type instanceof DataType.Elapsed;
    }

    private static Optional<TypeRule.Typing> resolve(Operation operation, List<Operand> operands) {
        boolean sum = operation == Operation.ADD || operation == Operation.SUBTRACT;
        DataType ofNull = !sum
                ? DataType.INT64
                : operands.stream().anyMatch(operand -> isInterval(operand.type())) ? DataType.INTERVAL : SECONDS;
        List<Term> given = operands.stream()
                .map(operand ->
                        widened(Promotion.adapt(List.of(operand), ofNull).getFirst()))
                .toList();
        List<Term> terms = sum
                ? List.of(inUnitOf(given.getLast(), given.getFirst()), inUnitOf(given.getFirst(), given.getLast()))
                : given;
        return Optional.ofNullable(result(
                        operation,
                        terms.getFirst().type().decoded(),
                        terms.getLast().type().decoded()))
                .map(type -> new TypeRule.Typing(terms, type));
    }

    private static Term widened(Term term) {
        return switch (term.type().decoded()) {
            case DataType.Int _ -> Casts.promote(term, DataType.INT64);
            case DataType.Floating _, DataType.Decimal _ -> Casts.promote(term, DataType.FLOAT64);
            default -> term;
        };
    }

    /// A literal duration takes the other operand's unit where that loses nothing, so that the result keeps it.
    private static Term inUnitOf(Term other, Term term) {
        if (!(term instanceof Term.Constant(Scalar literal)
                && isDuration(literal.dtype().decoded())
                && TimeRule.Kind.WITH_UNIT.takes(other.type().decoded()))) {
            return term;
        }
        long tick = Resolution.nanos(other.type());
        boolean exact = tick > Resolution.nanos(term.type())
                && !(literal.value() instanceof Duration length && length.toNanosPart() % tick != 0);
        return exact
                ? new Term.Constant(Scalar.of(DataType.duration(Resolution.unit(other.type())), literal.value()))
                : term;
    }

    /// An operation of one operand has it as both.
    private static @Nullable DataType result(Operation operation, DataType a, DataType b) {
        boolean durations = isDuration(a) && isDuration(b);
        return switch (operation) {
            case ADD -> moved(a, b) instanceof DataType type ? type : moved(b, a);
            case SUBTRACT -> moved(a, b) instanceof DataType type ? type : difference(a, b);
            case MULTIPLY -> scaled(a, b) instanceof DataType type ? type : scaled(b, a);
            case DIVIDE, DIVIDE_CHECKED -> durations ? DataType.FLOAT64 : isDuration(a) ? scaled(a, b) : null;
            case FLOOR_DIVIDE -> durations ? DataType.INT64 : isDuration(a) && b instanceof DataType.Int ? a : null;
            case FLOOR_MOD -> durations ? moved(a, b) : null;
            case NEGATE -> durations || isInterval(a) ? a : null;
            case ABS -> durations ? a : null;
            case SIGN -> durations ? DataType.INT8 : null;
        };
    }

    private static @Nullable DataType moved(DataType value, DataType by) {
        if (isInterval(by)) {
            return isInterval(value) || TimeRule.Kind.DATED.takes(value) ? value : null;
        }
        if (!isDuration(by) || !TimeRule.Kind.COUNTED.takes(value)) {
            return null;
        }
        return value instanceof DataType.Days ? value : Resolution.withUnit(value, Resolution.finer(value, by));
    }

    private static @Nullable DataType difference(DataType a, DataType b) {
        boolean instants = TimeRule.Kind.DATED.takes(a)
                && TimeRule.Kind.DATED.takes(b)
                && TimeRule.Kind.ZONED.takes(a) == TimeRule.Kind.ZONED.takes(b);
        return instants || (TimeRule.Kind.TIME.takes(a) && TimeRule.Kind.TIME.takes(b))
                ? DataType.duration(Resolution.finer(a, b))
                : null;
    }

    private static @Nullable DataType scaled(DataType value, DataType by) {
        boolean fits = by instanceof DataType.Int
                ? isDuration(value) || isInterval(value)
                : by instanceof DataType.Floating && isDuration(value);
        return fits ? value : null;
    }

    private static List<Op> emit(Site site, Operation operation) {
        Counts counts = new Counts(site);
        if (isInterval(site.type())) {
            return intervals(counts, operation).words(counts);
        }
        boolean whole = operation == Operation.DIVIDE
                ? site.type(1) instanceof DataType.Int
                : operation == Operation.FLOOR_DIVIDE || operation == Operation.FLOOR_MOD;
        site.validOnlyIf(whole ? counts.unequal(site.word(1), 0) : Op.TRUE);
        Op first = site.word(0);
        return List.of(
                switch (operation) {
                    case ADD -> sum(counts, TimeRule.Kind.POINT.takes(site.type(1)) ? 1 : 0, 1);
                    case SUBTRACT -> sum(counts, 0, -1);
                    case MULTIPLY -> scale(counts, isDuration(site.type(0)) ? 0 : 1, "multiply");
                    case DIVIDE, DIVIDE_CHECKED -> divide(counts, operation == Operation.DIVIDE_CHECKED);
                    case FLOOR_DIVIDE -> quotient(counts, "floorDivide", dividing(counts, 0), dividing(counts, 1));
                    case FLOOR_MOD -> remainder(counts, dividing(counts, 0), dividing(counts, 1));
                    case NEGATE -> counts.checked("multiply", first, -1);
                    case ABS -> counts.checked("multiply", first, counts.select(counts.less(first, 0), -1, 1));
                    case SIGN -> counts.select(counts.less(first, 0), -1, counts.select(counts.equal(first, 0), 0, 1));
                });
    }

    private static IntervalFields intervals(Counts counts, Operation operation) {
        Site site = counts.site();
        if (operation == Operation.ADD || operation == Operation.SUBTRACT) {
            return IntervalFields.of(site, 0)
                    .combine(counts, operation == Operation.ADD ? "add" : "subtract", IntervalFields.of(site, 1));
        }
        int interval = isInterval(site.type(0)) ? 0 : 1;
        Op factor = operation == Operation.NEGATE ? counts.of(-1) : site.word(1 - interval);
        return IntervalFields.of(site, interval)
                .combine(counts, "multiply", new IntervalFields(factor, factor, factor));
    }

    /// The argument `subject` with the other added, or taken away for a `sign` of -1.
    private static Op sum(Counts counts, int subject, long sign) {
        Site site = counts.site();
        int other = 1 - subject;
        if (isInterval(site.type(other))) {
            return TimeMoves.byInterval(WallClock.of(site, subject), IntervalFields.of(site, other), sign);
        }
        if (site.type() instanceof DataType.Days) {
            long perDay = Resolution.perDay(site.type(other));
            site.failIf(
                    counts.unequal(counts.rest(site.word(other), perDay), 0),
                    "is not a date: cast the date to a timestamp first");
            return counts.in32Bits(
                    counts.add(site.word(subject), counts.multiply(counts.wholes(site.word(other), perDay), sign)));
        }
        Exact result = sign > 0
                ? inFinerUnit(site, 0).add(inFinerUnit(site, 1))
                : inFinerUnit(site, 0).subtract(inFinerUnit(site, 1));
        counts.overflowIf(result.exceeds(DataType.INT64));
        return counts.inRange(result.low());
    }

    private static Exact inFinerUnit(Site site, int argument) {
        return Exact.of(site, argument).times(BigInteger.valueOf(factor(site, argument)));
    }

    /// What brings an argument to the finer of the two units.
    private static long factor(Site site, int argument) {
        return Resolution.nanos(site.type(argument))
                / Resolution.nanos(DataType.duration(Resolution.finer(site.type(0), site.type(1))));
    }

    private static Op dividing(Counts counts, int argument) {
        Site site = counts.site();
        return isDuration(site.type(1))
                ? counts.checked("multiply", site.word(argument), factor(site, argument))
                : site.word(argument);
    }

    private static Op scale(Counts counts, int duration, String operation) {
        Site site = counts.site();
        if (site.type(1 - duration) instanceof DataType.Int) {
            return counts.checked(operation, site.word(duration), site.word(1 - duration));
        }
        Op exact = site.call(
                Floats.class,
                operation,
                site.call(Conversions.class, "toDouble", site.word(duration)),
                site.word(1 - duration));
        Op nearest = site.call(Ticks.class, "nearest", exact);
        counts.overflowIf(site.graph().not(site.call(Conversions.class, "isWholeIn", nearest, -0x1p63, 0x1p63)));
        return site.call(Conversions.class, "toInteger", nearest);
    }

    private static Op divide(Counts counts, boolean checked) {
        Site site = counts.site();
        if (site.type(1) instanceof DataType.Floating) {
            return scale(counts, 0, "divide");
        }
        site.failIf(checked ? counts.equal(site.word(1), 0) : Op.FALSE, "divides by zero");
        return isDuration(site.type(1))
                ? site.call(
                        Floats.class,
                        "divide",
                        inFinerUnit(site, 0).estimate(),
                        inFinerUnit(site, 1).estimate())
                : quotient(counts, "divide", site.word(0), site.word(1));
    }

    private static Op quotient(Counts counts, String body, Op dividend, Op divisor) {
        Site site = counts.site();
        counts.overflowIf(site.graph().and(counts.equal(dividend, Long.MIN_VALUE), counts.equal(divisor, -1)));
        return site.call(Integers.class, body, dividend, divisor);
    }

    private static Op remainder(Counts counts, Op dividend, Op divisor) {
        return counts.subtract(
                dividend,
                counts.multiply(counts.site().call(Integers.class, "floorDivide", dividend, divisor), divisor));
    }
}
