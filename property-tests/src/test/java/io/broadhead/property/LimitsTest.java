package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.When;
import io.broadhead.lazy.plan.TypeChecker;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The largest queries that the planner accepts also run, on the smallest default stack of any platform.
@Timeout(60)
class LimitsTest {
    private static final LazyFrame ROWS =
            DataFrame.of(Series.ofInt("x", 0, 7, 1_000_001)).lazy();

    @Test
    void theDeepestExpression() throws Exception {
        Expr sum = col("x");
        for (int depth = 0; depth < Compound.MAX_DEPTH; depth++) {
            sum = sum.add(1);
        }
        assertThat(values(ROWS.select(sum), true)).containsExactly(400, 407, 1_000_401);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLongestPlan(boolean optimized) throws Exception {
        LazyFrame plan = ROWS;
        for (int step = 1; step < TypeChecker.MAX_STEPS; step++) {
            plan = step % 10 == 0 ? plan.sort("x") : plan.withColumns(col("x").add(1));
        }
        assertThat(values(plan, optimized)).containsExactly(450, 457, 1_000_451);
    }

    @Test
    void aLongListOfMembers() throws Exception {
        List<Integer> odd =
                IntStream.range(0, 100_000).map(i -> 2 * i + 1).boxed().toList();
        assertThat(values(ROWS.filter(col("x").isIn(odd)), true)).containsExactly(7);
    }

    @Test
    void manyBranches() throws Exception {
        When.Then branches = when(lit(false)).then(0);
        for (int key = 0; key < 5000; key++) {
            branches = branches.when(col("x").eq(key)).then(-key);
        }
        assertThat(values(ROWS.select(branches.otherwise(col("x")).alias("x")), true))
                .containsExactly(0, -7, 1_000_001);
    }

    @Test
    void manyColumns() {
        List<Expr> sums = IntStream.range(0, 3000)
                .mapToObj(i -> col("x").add(i).sum().alias("s" + i))
                .toList();
        assertThat(ROWS.select(sums).collect().row(0).getLong("s2999")).isEqualTo(1_000_008 + 3 * 2999);
    }

    private static List<Object> values(LazyFrame plan, boolean optimized) throws Exception {
        FutureTask<DataFrame> query =
                new FutureTask<>(() -> plan.collect(QueryOptions.defaults().withOptimizer(optimized)));
        Thread.ofPlatform().daemon().stackSize(1 << 20).start(query);
        return query.get().column("x").toList();
    }
}
