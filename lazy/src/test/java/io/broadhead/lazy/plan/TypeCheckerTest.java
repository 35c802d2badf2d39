package io.broadhead.lazy.plan;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.lazy.Draft.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.grammar.Parser;
import io.broadhead.lazy.Draft;
import io.broadhead.lazy.optimizer.Optimizer;
import io.broadhead.lazy.optimizer.TrackSourceRows;
import io.broadhead.lazy.step.StepPrinter;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TypeCheckerTest {
    private static final Draft NARROW = TABLE.select(col("k"), col("x"));

    static Stream<Arguments> schemas() {
        Expr series = Expr.parse("(series \"v\" u8 1 2)");
        return Stream.of(
                arguments(NARROW.withColumns(lit("a").alias("n"), col("k").gt(0)), "{k: bool, x: i64, n: str}"),
                arguments(NARROW.withColumns(col("k").div(2), col("k").alias("old")), "{k: f64, x: i64, old: i32}"),
                arguments(NARROW.withColumns(series), "{k: i32, x: i64, v: u8}"),
                arguments(NARROW.filter(col("x").sum().gt(0)), "{k: i32, x: i64}"),
                arguments(TABLE.select(col("k"), col("x").mean()), "{k: i32, x: f64}"),
                arguments(NARROW.filter(series.gt(1)), "{k: i32, x: i64}"),
                arguments(NARROW.sort(asc(col("x").neg()), asc(series)), "{k: i32, x: i64}"),
                arguments(TABLE.select(col("k").sum().div(len()), lit(1)), "{k: f64, literal: i64}"),
                arguments(TABLE.groupBy(col("k"), col("x").max().sub(col("k")), len()), "{k: i32, x: i64, len: i64}"));
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void aSchemaIsKnownWithoutData(Draft draft, String schema) {
        assertThat(draft.checked().schema()).hasToString(schema);
        assertThat(Optimizer.optimize(draft.checked()).schema()).hasToString(schema);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments(NARROW.filter(col("p")), "no column \"p\" among \"k\", \"x\""),
                arguments(TABLE.filter(col("x")), "a filter takes a Boolean, but (col \"x\") is i64"),
                arguments(
                        TABLE.select(col("x").sum().max()), "max takes many values, but (sum (col \"x\")) is already"),
                arguments(TABLE.select(col("x"), col("x").neg()), "two columns are named \"x\""),
                arguments(TABLE.withColumns(col("x"), col("x").neg()), "two columns are named \"x\""),
                arguments(TABLE.groupBy(col("k"), col("k").sum()), "two columns are named \"k\""),
                arguments(TABLE.groupBy(col("s"), OptionalInt.of(3), len()), "a dense group_by takes one integer key"),
                arguments(TABLE.groupBy(col("k"), OptionalInt.of(0), len()), "a dense group_by takes one integer key"),
                arguments(TABLE.sort(), "sort needs a key"),
                arguments(TABLE.slice(0, -1), "a slice needs a length of 0 or more"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeShowsWithoutData(Draft draft, String problem) {
        assertThatThrownBy(draft::checked)
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageStartingWith(problem);
    }

    @Test
    void aQuerysDenseGroupingDropsKeysOutsideItsRange() {
        Plan plan = Plan.of(TABLE.plan(), Parser.query("""
                (query (filter (col "p")) (group_by 4 "g" (col "x")) (aggregate (count "n")))"""));
        assertThat(StepPrinter.tree(TypeChecker.check(plan))).isEqualTo("""
                aggregate [n = (len)] by [g = (try_cast (col "x") i32)] below 4
                  filter [(ge (col "x") (i64 0)), (lt (col "x") (i64 4))]
                    filter [(col "p")]
                      scan table [k, x, f, s, p]
                """);
    }

    @Test
    void anAggregateThatIsUsedTwiceIsComputedOnce() {
        Expr total = col("x").sum();
        assertThat(TABLE.select(total.alias("a"), total.neg().alias("b")).optimized())
                .isEqualTo("""
                project [a, b = (negate_checked (col "a"))]
                  aggregate [a = (sum (col "x"))]
                    scan table [x]
                """);
    }

    @Test
    void aPlanWithTooManyStepsIsRefused() {
        Draft draft = TABLE;
        for (int i = 0; i < 100_000; i++) {
            draft = draft.slice(0, 1);
        }
        assertThatThrownBy(draft::checked)
                .isInstanceOf(LimitException.class)
                .hasMessageStartingWith("a plan may have 500 steps");
    }

    @Test
    @Timeout(60)
    void theLongestPlanOverTheDeepestExpressionFitsAStackOfOneMegabyte() throws Exception {
        Expr deep = col("k");
        for (int i = 0; i < Compound.MAX_DEPTH - 1; i++) {
            deep = deep.add(1);
        }
        Draft draft = TABLE.filter(deep.gt(0));
        for (int step = 3; step < TypeChecker.MAX_STEPS; step++) {
            draft = step % 2 == 0 ? draft.sort(asc("k")) : draft.withColumns(col("x").add(step));
        }
        Plan plan = draft.filter(col("p")).plan();
        FutureTask<String> passes = new FutureTask<>(() -> {
            Plan read = PlanReader.read(PlanWriter.write(plan), Map.of("t", TABLE.checked()));
            assertThat(Plan.same(read, plan)).isTrue();
            assertThat(Plan.same(read.inputs().getFirst(), plan)).isFalse();
            return StepPrinter.tree(TrackSourceRows.apply(Optimizer.optimize(TypeChecker.check(read))));
        });
        Thread.ofPlatform().stackSize(1 << 20).start(passes);
        assertThat(passes.get().lines().toList().reversed().get(1)).endsWith("(col \"p\")]");
    }
}
