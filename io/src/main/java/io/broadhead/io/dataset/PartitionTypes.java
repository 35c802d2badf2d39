package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import io.broadhead.io.bytes.Unreadable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Gives the values in folders' names their types.
final class PartitionTypes {
    private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
    private static final String MOMENT = DAY + "[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?";
    private static final String WHOLE = "-?(0|[1-9]\\d*)";

    private static final Pattern SHORT_INTEGER = Pattern.compile("-?\\d{1,18}");

    /// A day that every month has.
    private static final Pattern SURE_DAY = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])");

    private record Candidate(DataType type, Pattern spelling) {
        Candidate(DataType type, String spelling) {
            this(type, Pattern.compile(spelling));
        }

        boolean holds(String text) {
            return spelling.matcher(text).matches()
                    && convert(text, type)
                            .filter(value -> keepsDigits(text, value))
                            .isPresent();
        }
    }

    /// No spelling has a leading zero, or a zero at the end of a fraction that tells `1.10` from `1.1`.
    private static final List<Candidate> CANDIDATES = List.of(
            new Candidate(DataType.INT64, "0|-?[1-9]\\d*"),
            new Candidate(DataType.FLOAT64, WHOLE + "(\\.0|\\.\\d*[1-9])?(e[-+]\\d{1,3}|E-\\d{1,3})?|-?inf|nan"),
            new Candidate(DataType.BOOLEAN, "true|false|True|False"),
            new Candidate(DataType.DATE, DAY),
            new Candidate(DataType.timestamp(TimeUnit.MICROSECOND), MOMENT),
            new Candidate(DataType.timestamp(TimeUnit.NANOSECOND), MOMENT),
            new Candidate(DataType.timestamp(TimeUnit.MICROSECOND, "UTC"), MOMENT + "(Z|[-+][\\d:]+)"),
            new Candidate(DataType.timestamp(TimeUnit.NANOSECOND, "UTC"), MOMENT + "(Z|[-+][\\d:]+)"));

    private PartitionTypes() {}

    /// The first type that holds every value with no loss, and else text.
    static DataType infer(Collection<Partition> partitions) {
        List<String> texts = partitions.stream()
                .filter(partition -> !partition.mayBeNull())
                .map(partition -> requireNonNull(partition.value()))
                .toList();
        return CANDIDATES.stream()
                .filter(candidate -> !texts.isEmpty() && texts.stream().allMatch(candidate::holds))
                .map(Candidate::type)
                .findFirst()
                .orElse(DataType.STRING);
    }

    static Scalar value(Partition partition, DataType type) {
        if (!(partition.value() instanceof String text)) {
            return Scalar.of(type, null);
        }
        return convert(text, type)
                .or(() -> Optional.of(Scalar.of(type, null)).filter(_ -> partition.mayBeNull()))
                .orElseThrow(() -> new Unreadable("the value " + Quoting.quote(text) + " of its partition column "
                        + Quoting.quote(partition.column()) + " does not fit " + type));
    }

    /// The usual keys are spared the cast, since there may be thousands and it costs more than opening their files.
    private static Optional<Scalar> convert(String text, DataType type) {
        if (type.equals(DataType.STRING)) {
            return Optional.of(Scalar.of(type, text));
        }
        if (type.equals(DataType.INT64) && SHORT_INTEGER.matcher(text).matches()) {
            return Optional.of(Scalar.of(type, Long.parseLong(text)));
        }
        if (type.equals(DataType.DATE) && SURE_DAY.matcher(text).matches()) {
            return Optional.of(Scalar.of(type, LocalDate.parse(text)));
        }
        return Lowering.forAnyRow(Casts.explicit(new Term.Constant(Scalar.of(DataType.STRING, text)), type, true))
                .known(type);
    }

    private static boolean keepsDigits(String text, Scalar value) {
        return !(value.value() instanceof Double real)
                || Character.isLetter(text.charAt(text.length() - 1))
                || (Double.isFinite(real) && new BigDecimal(text).compareTo(BigDecimal.valueOf(real)) == 0);
    }
}
