package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Option;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The arguments and options of a temporal function. Each argument has a kind of its own, and none is converted but an
/// integer, which becomes i64.
record TimeRule(String accepts, List<Kind> kinds, List<Option> options) {
    private static final DataType MICROSECONDS = DataType.timestamp(TimeUnit.MICROSECOND);

    static final TimeRule DATED = of("a date or timestamp", Kind.DATED);
    static final TimeRule CLOCKED = of("a time or timestamp", Kind.CLOCKED);
    static final TimeRule TIMESTAMP = of("a timestamp", Kind.TIMESTAMP);

    /// What an argument may be.
    enum Kind {
        DATED,
        CLOCKED,
        /// A date, time or timestamp.
        POINT,
        /// A time, timestamp or duration.
        WITH_UNIT,
        /// Any of those four.
        COUNTED,
        TIMESTAMP,
        ZONED,
        UNZONED,
        TIME,
        DURATION,
        INTERVAL,
        INTEGER,
        TEXT,
        LITERAL;

        boolean takes(DataType type) {
            return switch (this) {
                case DATED -> type instanceof DataType.Days || TIMESTAMP.takes(type);
                case CLOCKED -> TIME.takes(type) || TIMESTAMP.takes(type);
                case POINT -> DATED.takes(type) || TIME.takes(type);
                case WITH_UNIT -> CLOCKED.takes(type) || DURATION.takes(type);
                case COUNTED -> POINT.takes(type) || DURATION.takes(type);
                case TIMESTAMP -> type instanceof DataType.Timestamp;
                case ZONED -> type instanceof DataType.Timestamp time && time.zone() != null;
                case UNZONED -> type instanceof DataType.Timestamp time && time.zone() == null;
                case TIME -> type instanceof DataType.TimeOfDay;
                case DURATION -> type instanceof DataType.Elapsed;
                case INTERVAL -> type instanceof DataType.MonthDayNano;
                case INTEGER -> type instanceof DataType.Int;
                case TEXT, LITERAL -> type instanceof DataType.Text;
            };
        }

        /// The type of an untyped null.
        private DataType fallback() {
            return switch (this) {
                case DATED, POINT, COUNTED -> DataType.DATE;
                case CLOCKED, WITH_UNIT, TIMESTAMP, UNZONED -> MICROSECONDS;
                case ZONED -> DataType.timestamp(TimeUnit.MICROSECOND, "UTC");
                case TIME -> DataType.time(TimeUnit.MICROSECOND);
                case DURATION -> DataType.duration(TimeUnit.MICROSECOND);
                case INTERVAL -> DataType.INTERVAL;
                case INTEGER -> DataType.INT64;
                case TEXT, LITERAL -> DataType.STRING;
            };
        }

        private Optional<Term> accept(Operand operand) {
            return Optional.of(Promotion.adapt(List.of(operand), fallback()).getFirst())
                    .filter(term -> takes(term.type().decoded()))
                    .filter(term -> this != LITERAL || (term instanceof Term.Constant && !Promotion.isNull(term)))
                    .map(term -> this == INTEGER ? Casts.promote(term, DataType.INT64) : term);
        }
    }

    /// A call whose arguments are of the right kinds. Its terms end with the options' values.
    record Call(List<Term> terms, FunctionOptions options) {
        DataType type(int argument) {
            return terms.get(argument).type().decoded();
        }

        String text(int argument) {
            return ((Term.Constant) terms.get(argument)).value().asString();
        }
    }

    /// Gives a call's type, or throws `InvalidQueryException` for one that makes no sense.
    interface Result {
        Result SAME = call -> call.type(0);

        DataType of(Call call);

        static Result is(DataType type) {
            return _ -> type;
        }
    }

    static TimeRule of(String accepts, Kind... kinds) {
        return new TimeRule(accepts, List.of(kinds), List.of());
    }

    /// A choice among the units up to one.
    static Option unitUpTo(CalendarUnit largest, CalendarUnit fallback) {
        return Option.choice("unit", fallback, EnumSet.range(CalendarUnit.NANOSECOND, largest));
    }

    TimeRule with(Option... more) {
        return new TimeRule(
                accepts, kinds, Stream.concat(options.stream(), Stream.of(more)).toList());
    }

    ScalarFunction function(String name, String summary, DataType result, ScalarFunction.WordBody body) {
        return function(name, summary, Result.is(result), body);
    }

    ScalarFunction function(String name, String summary, Result result, ScalarFunction.WordBody body) {
        return declare(ScalarFunction.of(name, summary, types(result), body));
    }

    ScalarFunction ofWords(String name, String summary, Result result, ScalarFunction.Body body) {
        return declare(ScalarFunction.ofWords(name, summary, types(result), body));
    }

    private ScalarFunction declare(ScalarFunction function) {
        boolean pattern = kinds.size() == 2 && kinds.getLast() == Kind.LITERAL;
        return function.options(options.toArray(Option[]::new))
                .written(pattern ? ScalarFunction.Syntax.PATTERN : ScalarFunction.Syntax.PLAIN);
    }

    TypeRule types(Result result) {
        return new TypeRule(accepts, kinds.size(), kinds.size(), operands -> {
            List<Term> terms = new ArrayList<>();
            for (int i = 0; i < operands.size(); i++) {
                (i < kinds.size()
                                ? kinds.get(i).accept(operands.get(i))
                                : Optional.of(operands.get(i).term()))
                        .ifPresent(terms::add);
            }
            if (terms.size() < operands.size()) {
                return Optional.empty();
            }
            FunctionOptions given = ScalarFunction.optionsIn(terms, FunctionOptions.of(options.toArray(Option[]::new)));
            return Optional.of(new TypeRule.Typing(terms, result.of(new Call(terms, given))));
        });
    }
}
