package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A term, and the elements of a literal list as values of its type. It makes the terms that look the one up in the
/// other.
///
/// @param members each element that the type holds, and null in the place of a null or of one that it does not hold
/// @param firstNull the position of the first null element, or -1
record ValueSet(Term subject, List<@Nullable Object> members, int firstNull) {
    /// Up to this many stay in the term as literals, where statistics and estimates can use them.
    private static final int MOST_LISTED = 64;

    private static final ScalarFunction CONTAINS =
            Composed.part("in_table", site -> List.of(keys(site).contains(site, site.type(0), site.value(0))));

    private static final ScalarFunction POSITION = Composed.part("position_in_table", site -> {
                Op found = keys(site).search(site, site.type(0), site.value(0));
                Op position = site.graph().select(site.value(0).valid(), found, site.word(3));
                site.validOnlyIf(site.graph().not(site.call(Integers.class, "less", position, 0L)));
                return List.of(position);
            })
            .ownNulls();

    private static final ScalarFunction ELEMENT = Composed.part("table_element", site -> {
        Op position = site.graph()
                .select(site.value(0).valid(), site.word(0), site.graph().constant(-1L));
        Value element = ValueTable.read(site, site.type(), bytes(site, 1), position);
        site.validOnlyIf(element.valid());
        List<Op> words = element.words();
        if (words.size() == 2 && !site.graph().isWide()) {
            site.graph()
                    .widenIf(site.graph()
                            .not(site.call(
                                    Integers.class,
                                    "equal",
                                    words.getLast(),
                                    site.call(Wide.class, "signOf", words.getFirst()))));
        }
        return words;
    });

    /// Nothing unless `list` is a literal list whose elements are of the subject's kind.
    static Optional<ValueSet> of(Operand subject, Operand list) {
        return elements(list).flatMap(elements -> {
            DataType listed = elementType(list);
            boolean untyped =
                    subject.type().equals(DataType.NULL) || (subject.adapts() && Promotion.isNull(subject.term()));
            Term term = untyped ? Casts.explicit(subject.term(), listed, true) : subject.term();
            DataType type = term.type().decoded();
            if (!areAlike(type, listed) && elements.stream().anyMatch(Objects::nonNull)) {
                return Optional.empty();
            }
            List<@Nullable Object> members = type.equals(listed)
                    ? elements
                    : elements.stream()
                            .<@Nullable Object>map(element -> asValueOf(type, element))
                            .toList();
            return Optional.of(new ValueSet(term, members, elements.indexOf(null)));
        });
    }

    static Optional<List<@Nullable Object>> elements(Operand list) {
        return list.term() instanceof Term.Constant(Scalar literal) && literal.value() instanceof List<?> elements
                ? Optional.of(Collections.<@Nullable Object>unmodifiableList(elements))
                : Optional.empty();
    }

    static DataType elementType(Operand list) {
        return ((DataType.ListOf) list.type()).element().decoded();
    }

    private static boolean areAlike(DataType a, DataType b) {
        return Composed.call("eq", sampleOf(a), sampleOf(b)).isPresent();
    }

    private static Operand sampleOf(DataType type) {
        return Composed.typed(new Term.Column("", type instanceof DataType.Categories ? DataType.STRING : type));
    }

    /// The equal value of a type, or null if it has none. A number with a fraction rounds to a float type.
    static @Nullable Object asValueOf(DataType type, @Nullable Object value) {
        Object given = switch (value) {
            case LocalDate date when type instanceof DataType.Timestamp -> date.atStartOfDay();
            case LocalDateTime time
            when type instanceof DataType.Days && time.toLocalTime().equals(LocalTime.MIDNIGHT) -> time.toLocalDate();
            case null, default -> value;
        };
        try {
            Object held = Scalar.of(type, given).value();
            return type instanceof DataType.Floating && isWhole(given) && !isSame((Number) requireNonNull(held), given)
                    ? null
                    : held;
        } catch (InvalidQueryException _) {
            return null;
        }
    }

    private static boolean isWhole(@Nullable Object value) {
        return value instanceof Number
                && !(value instanceof Double || value instanceof Float || value instanceof BigDecimal);
    }

    private static boolean isSame(Number real, @Nullable Object whole) {
        return new BigDecimal(real.doubleValue()).compareTo(new BigDecimal(String.valueOf(whole))) == 0;
    }

    DataType type() {
        return subject.type().decoded();
    }

    /// Whether the subject is a member, which is never null.
    Term contains(boolean nullMatches) {
        boolean orNull = nullMatches && firstNull >= 0;
        if (members.size() <= MOST_LISTED || type() instanceof DataType.Nested) {
            return isIn(orNull);
        }
        Term found = new Term.Apply(
                CONTAINS, arguments(MemberTable.ofSet(type(), members)).toList(), DataType.BOOLEAN);
        return Catalog.call("fill_null", found, Composed.constant(DataType.BOOLEAN, orNull));
    }

    private Term isIn(boolean orNull) {
        List<Term> arguments = new ArrayList<>(List.of(subject));
        members.stream().filter(Objects::nonNull).forEach(value -> arguments.add(Composed.constant(type(), value)));
        if (orNull) {
            arguments.add(Composed.constant(type(), null));
        }
        return Catalog.call("is_in", arguments.toArray(Term[]::new));
    }

    /// The i32 position at which the subject first appears, or null.
    Term position(boolean nullMatches) {
        int ofNull = nullMatches ? firstNull : -1;
        if (!(type() instanceof DataType.Nested)) {
            Stream<Term> tables = arguments(MemberTable.ofList(type(), members));
            return new Term.Apply(
                    POSITION,
                    Stream.concat(tables, Stream.of(Composed.constant(DataType.INT32, ofNull)))
                            .toList(),
                    DataType.INT32);
        }
        List<Term> branches = new ArrayList<>(List.of(
                Catalog.call("is_null", subject), Composed.constant(DataType.INT32, ofNull < 0 ? null : ofNull)));
        for (int i = 0; i < members.size(); i++) {
            branches.add(Catalog.call("eq", subject, Composed.constant(type(), members.get(i))));
            branches.add(Composed.constant(DataType.INT32, i));
        }
        branches.add(Composed.constant(DataType.INT32, null));
        return Catalog.call("case_when", branches.toArray(Term[]::new));
    }

    /// The one of `values` at a position, or null where that is null.
    static Term element(Term position, DataType type, List<@Nullable Object> values) {
        if (type instanceof DataType.Nested) {
            Stream<Term> choices = values.stream().map(value -> Composed.constant(type, value));
            return Catalog.call(
                    "choose",
                    Stream.of(Stream.of(position), choices, Stream.of(Composed.constant(type, null)))
                            .flatMap(terms -> terms)
                            .toArray(Term[]::new));
        }
        return new Term.Apply(
                ELEMENT, List.of(position, Composed.constant(DataType.BINARY, ValueTable.of(type, values))), type);
    }

    private Stream<Term> arguments(MemberTable table) {
        return Stream.of(
                subject,
                Composed.constant(DataType.BINARY, table.slots()),
                Composed.constant(DataType.BINARY, table.members()));
    }

    private static MemberTable keys(Site site) {
        return new MemberTable(bytes(site, 1), bytes(site, 2));
    }

    private static byte[] bytes(Site site, int argument) {
        List<Op> words = site.value(argument).words();
        return Arrays.copyOf((byte[]) ((Op.Constant) words.getFirst().kind()).value(), (Integer)
                ((Op.Constant) words.getLast().kind()).value());
    }
}
