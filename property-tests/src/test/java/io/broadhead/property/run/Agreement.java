package io.broadhead.property.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.broadhead.lazy.plan.Plan;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Compares outcomes. Values must be identical, with the zeros distinct and all NaNs alike.
public final class Agreement {
    /// Each of two results may be 1 ulp from the truth, and a mean of decimals rounds four times.
    private static final int NEAR_ULPS = 4;

    private static final double TOLERANCE = 1e-9;

    private Agreement() {}

    /// Both give the same rows, or both fail. Under a limit, either may stop before it meets a failing row.
    public static void assertSame(Case query, Outcome actual, Outcome expected) {
        boolean oneFails = actual instanceof Outcome.Failed != expected instanceof Outcome.Failed;
        if (!oneFails || !query.has(Plan.Limit.class)) {
            assertAlike(query, actual, expected);
        }
    }

    /// `actual` may have skipped the work on which `expected` fails, but may not fail where that does not.
    public static void assertSameUnlessSkipped(Case query, Outcome actual, Outcome expected) {
        if (!(expected instanceof Outcome.Failed && actual instanceof Outcome.Done)) {
            assertAlike(query, actual, expected);
        }
    }

    private static void assertAlike(Case query, Outcome actual, Outcome expected) {
        if (actual instanceof Outcome.Done ours && expected instanceof Outcome.Done theirs) {
            assertSameRows(ours, theirs, !query.has(Plan.Unordered.class));
        } else if (actual.getClass() != expected.getClass()) {
            fail("expected %s, but got %s", expected, actual);
        }
    }

    public static void assertSameRows(Outcome.Done actual, Outcome.Done expected) {
        assertSameRows(actual, expected, true);
    }

    private static void assertSameRows(Outcome.Done actual, Outcome.Done expected, boolean inOrder) {
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertValues(actual, expected, inOrder, (name, value, wanted) -> Names.isNear(name) && near(value, wanted));
    }

    /// Which values that are not identical still agree.
    public interface Tolerance {
        boolean allows(String column, @Nullable Object value, @Nullable Object wanted);
    }

    /// The same rows in the same order, but for what a tolerance allows.
    public static void assertSameRows(Outcome.Done actual, Outcome.Done expected, Tolerance tolerance) {
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertValues(actual, expected, true, tolerance);
    }

    private static void assertValues(Outcome.Done actual, Outcome.Done expected, boolean inOrder, Tolerance tolerance) {
        assertThat(actual.rows()).as("rows").isEqualTo(expected.rows());
        int[] ours = order(actual, inOrder);
        int[] theirs = order(expected, inOrder);
        for (String name : actual.schema().names()) {
            for (int row = 0; row < ours.length; row++) {
                Object value = actual.column(name).get(ours[row]);
                Object wanted = expected.column(name).get(theirs[row]);
                if (!Objects.equals(value, wanted) && !tolerance.allows(name, value, wanted)) {
                    fail("row %d of %s: expected <%s>, but got <%s>", ours[row], name, wanted, value);
                }
            }
        }
    }

    /// The rows as they stand, or else sorted by their text, with the columns that are only near last.
    private static int[] order(Outcome.Done table, boolean inOrder) {
        if (inOrder) {
            return IntStream.range(0, table.rows()).toArray();
        }
        List<String> names = table.schema().names().stream()
                .sorted(Comparator.comparing(Names::isNear))
                .toList();
        List<String> texts = IntStream.range(0, table.rows())
                .mapToObj(row -> names.stream()
                        .map(name -> sortText(table.column(name).get(row), name))
                        .toList()
                        .toString())
                .toList();
        return IntStream.range(0, table.rows())
                .boxed()
                .sorted(Comparator.comparing(texts::get))
                .mapToInt(row -> row)
                .toArray();
    }

    /// The bits of floats that are near each other sort near each other, and their decimal digits need not.
    private static String sortText(@Nullable Object value, String name) {
        return Names.isNear(name) && value instanceof Number number
                ? "%016x".formatted(Double.doubleToLongBits(number.doubleValue()))
                : Objects.toString(value);
    }

    private static boolean near(@Nullable Object value, @Nullable Object wanted) {
        if (value instanceof Float a && wanted instanceof Float b) {
            return Float.isFinite(b) && Math.abs(a - b) <= NEAR_ULPS * Math.ulp(b);
        }
        return value instanceof Double a
                && wanted instanceof Double b
                && Double.isFinite(b)
                && Math.abs(a - b) <= NEAR_ULPS * Math.ulp(b);
    }

    /// For statistics that cancel digits, whose results agree only to a tolerance. Dictionaries make no difference.
    public static void assertClose(Outcome actual, Outcome expected) {
        assertThat(actual).hasSameClassAs(expected);
        if (actual instanceof Outcome.Done ours && expected instanceof Outcome.Done theirs) {
            assertThat(ours.decoded().schema()).isEqualTo(theirs.decoded().schema());
            assertValues(ours, theirs, true, (name, value, wanted) -> Names.isNear(name) && isClose(value, wanted));
        }
    }

    public static boolean isClose(@Nullable Object value, @Nullable Object wanted) {
        return value instanceof Double a
                && wanted instanceof Double b
                && Double.isFinite(b)
                && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(b));
    }
}
