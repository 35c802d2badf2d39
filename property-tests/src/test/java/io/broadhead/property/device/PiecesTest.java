package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.Series;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Keep;
import io.broadhead.expr.Scalar;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Broadhead;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Inputs that are larger than the device.
class PiecesTest {
    private static final int MEMORY = 256 << 10;
    private static final int ROWS = 40_000;

    /// Each column but `few` is larger than the device. The later groups of `late` first appear in later pieces.
    private static final DataFrame FRAME = Loads.keys(ROWS)
            .toFrame()
            .lazy()
            .withRowIndex("i", 0)
            .withColumns(
                    col("k").mod(5).cast(DataType.INT8).alias("few"),
                    col("i").floorDiv(9000).neg().alias("late"),
                    Exprs.when(col("i").gt(9500))
                            .then(col("k"))
                            .otherwise(Exprs.lit(Scalar.of(DataType.INT64, null)))
                            .alias("holes"),
                    col("k").cast(DataType.FLOAT64).div(4).alias("real"),
                    col("k").cast(DataType.decimal(12, 2))
                            .mul(Exprs.lit(new BigDecimal("0.07")))
                            .cast(DataType.decimal(14, 4))
                            .alias("price"))
            .collect(Broadhead.CPU);

    @AfterEach
    void restore() {
        Poses.restore();
    }

    private static Gpu open(String pose) {
        Gpu gpu = Poses.open(pose + " memory=" + MEMORY);
        System.clearProperty("broadhead.device");
        return gpu;
    }

    private static void agreesInPieces(LazyFrame query) {
        Parity.agree(query);
        Profile profile = query.profile(Parity.GPU);
        assertThat(profile.toString()).containsPattern("in \\d+ pieces");
        assertThat(profile.operators().getLast().rows())
                .isEqualTo(profile.result().height());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "discrete"})
    void rowWiseStagesRunInPieces(String pose) {
        open(pose);

        agreesInPieces(FRAME.lazy()
                .filter(col("k").lt(30_000))
                .withColumns(col("holes").add(1)));
    }

    @Test
    void eachPieceIsSentOnceAndNoneStays() {
        Gpu gpu = open("discrete");

        DataFrame found = FRAME.lazy().select("k").filter(col("k").lt(1)).collect(Parity.GPU);

        assertThat(found.column("k").toList()).isEqualTo(List.of(0L));
        assertThat(Poses.sent(gpu)).isEqualTo(8L * ROWS);
        assertThat(gpu.usedBytes()).isZero();
    }

    @Test
    void columnsThatArePassedOnDoNotCount() {
        Gpu gpu = open("discrete");

        Profile profile = FRAME.lazy().withColumns(col("few").gt(2)).profile(Parity.GPU);

        assertThat(profile.toString()).doesNotContain("pieces");
        assertThat(Poses.sent(gpu)).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "discrete"})
    void piecesShrinkUntilTheirTextFits(String pose) {
        open(pose);
        Series text = Series.of(
                "text",
                DataType.STRING,
                IntStream.range(0, 3000).mapToObj(i -> "t".repeat(300) + i).toList());

        agreesInPieces(Loads.some(DataFrame.of(Loads.keys(3000), text), 2000));
    }

    @Test
    void columnsOfEveryTypeAreCarriedInPieces() {
        open("discrete");
        for (int seed = 0; seed < 2; seed++) {
            agreesInPieces(Loads.some(Loads.ofEveryType(15_000, 5, new Dice(new Random(seed))), 9000));
        }
    }

    @Test
    void aggregatesOfPiecesAreMerged() {
        open("discrete");
        Expr[] measures = {
            len(),
            col("holes").sum().alias("sum"),
            col("holes").count().alias("count"),
            col("holes").nullCount().alias("nulls"),
            col("holes").min().alias("least"),
            col("holes").mean().alias("mean"),
            col("holes").filter(col("few").eq(1)).mean().alias("some"),
            col("real").max(),
            col("real").mean().alias("middle"),
            col("price").mean(),
            col("few").gt(0).all()
        };

        agreesInPieces(FRAME.lazy().filter(col("k").gt(10)).groupBy("late").agg(measures));
        agreesInPieces(FRAME.lazy().filter(col("i").gt(30_000)).select(measures));
    }

    @Test
    void firstAndLastValuesComeFromTheRightPieces() {
        open("discrete");
        Expr firstValid = new Compound(new Compound.Aggregate(Aggregation.FIRST), List.of(col("holes")));
        LazyFrame whole = FRAME.lazy().filter(col("i").gt(30_000)).select(col("k").first());

        agreesInPieces(FRAME.lazy()
                .groupBy("few")
                .agg(col("holes").first(), col("i").last(), firstValid.alias("valid"), col("k").bitwiseXor()));
        assertThat(whole.collect(Parity.GPU)).isEqualTo(whole.collect(Broadhead.CPU));
    }

    @Test
    void aMeanWhoseSumNoDoubleHoldsIsLeftToTheCpu() {
        open("discrete");
        LazyFrame query = FRAME.lazy()
                .filter(col("k").gt(0))
                .select(col("k").add((1L << 45) + 1).mean());

        Profile profile = query.profile(Parity.GPU);

        assertThat(profile.result()).isEqualTo(query.collect(Broadhead.CPU));
        assertThat(profile.toString()).contains("left it to the CPU");
    }

    /// Some of its keys match twice, and some never.
    private static LazyFrame lookup() {
        return DataFrame.of(Series.ofLong("k", 7, 39_000, 7, -1, 20_000), Series.ofInt("v", 1, 2, 3, 4, 5))
                .lazy()
                .filter(col("v").lt(5));
    }

    @Test
    void theLargeSideOfAJoinRunsInPieces() {
        open("discrete");
        LazyFrame large = FRAME.lazy().select("k", "i");

        for (Join kind : List.of(Join.inner(), Join.left(), Join.semi(), Join.anti())) {
            agreesInPieces(large.join(lookup(), kind.on("k").maintainOrder()));
        }
        agreesInPieces(lookup().join(large, Join.inner().on("k")).sort("v"));
        agreesInPieces(large.join(lookup(), Join.inner().on("k")).select(col("i").sum(), col("v").sum()));
    }

    @Test
    void aJoinThatMustSeeAllOfItsLargeSideIsLeftToTheCpu() {
        open("discrete");
        LazyFrame large = FRAME.lazy().select("k", "i");

        for (LazyFrame query : List.of(
                large.join(lookup(), Join.full().on("k").maintainOrder()),
                lookup().join(large, Join.left().on("k").maintainOrder()),
                lookup().join(large, Join.anti().on("k").maintainOrder()))) {
            Profile profile = query.profile(Parity.GPU);

            assertThat(profile.result()).isEqualTo(query.collect(Broadhead.CPU));
            assertThat(profile.toString()).contains("left it to the CPU");
        }
    }

    @Test
    void aLimitTakesItsRowsFromSeveralPieces() {
        open("discrete");

        agreesInPieces(FRAME.lazy().select("k").filter(col("k").lt(100)).slice(30, 50));
    }

    @Test
    void theFirstRowsOfASortAreChosenFromThoseOfEachPiece() {
        open("discrete");

        agreesInPieces(FRAME.lazy().select("few", "k").sort("few").head(20));
    }

    @Test
    void uniqueRowsAreChosenFromThoseOfEachPiece() {
        open("discrete");
        LazyFrame rows = FRAME.lazy().select("late", "i");

        agreesInPieces(rows.unique(Keep.FIRST, "late"));
        agreesInPieces(rows.unique(Keep.LAST, "late"));
    }

    @Test
    void anAsOfJoinTakesItsLeftInPieces() {
        open("discrete");
        LazyFrame marks = FRAME.select("k", "few").head(100).lazy();

        agreesInPieces(FRAME.lazy().select("k").join(marks, Join.asOf("k").nearest()));
    }

    @Test
    void whatFollowsThePiecesRunsWhole() {
        open("discrete");

        agreesInPieces(
                FRAME.lazy().select("k").filter(col("k").lt(100)).reverse().withRowIndex("n", 0));
    }

    @Test
    void whatCannotBeDividedRunsOnTheCpuAndSaysWhy() {
        open("discrete");
        LazyFrame query = FRAME.lazy().select("k").filter(col("k").lt(ROWS - 1)).reverse();

        Profile profile = query.profile(Parity.GPU);

        assertThat(profile.result()).isEqualTo(query.collect(Broadhead.CPU));
        assertThat(profile.operators()).extracting(Profile.Operator::device).containsOnly(Device.CPU);
        assertThat(profile.operators().getLast().description())
                .contains("METAL left it to the CPU")
                .contains("no memory");
        assertThat(profile.operators())
                .extracting(Profile.Operator::rows)
                .containsExactly((long) ROWS, ROWS - 1L, ROWS - 1L);
    }

    @Test
    void theCpuWordsAFailureInALaterPiece() {
        open("discrete");
        LazyFrame query = FRAME.lazy().select(col("i").add(Long.MAX_VALUE - 35_000));

        assertThatThrownBy(() -> query.collect(Parity.GPU))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("35001");
    }
}
