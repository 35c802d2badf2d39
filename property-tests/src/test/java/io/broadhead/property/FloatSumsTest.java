package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/// Other properties add only floats whose sums are exact. Here they are not, and the order of addition is free.
class FloatSumsTest {
    @Property(tries = 100)
    void aSumIsWithinTheRoundingBoundOfItsTerms(
            @ForAll @IntRange(min = 1, max = 10_000) int count, @ForAll Random random) {
        double[] values = random.doubles(count, -1, 1)
                .map(value -> Math.scalb(value, random.nextInt(40)))
                .toArray();
        DataFrame frame = DataFrame.of(Series.ofDouble("v", values), Series.ofInt("k", new int[count]));
        double exact = Arrays.stream(values)
                .mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
        double bound = count * Math.ulp(Arrays.stream(values).map(Math::abs).sum());

        assertThat(frame.column("v").sum().asDouble()).isCloseTo(exact, within(bound));
        assertThat(frame.groupBy("k").agg(col("v").mean()).select("v").item().asDouble())
                .isCloseTo(exact / count, within(bound / count));
    }
}
