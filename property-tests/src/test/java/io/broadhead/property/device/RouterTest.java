package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.Crossovers;
import io.broadhead.engine.route.Crossovers.Cost;
import io.broadhead.engine.route.CrossoversJson;
import io.broadhead.engine.route.Workload;
import io.broadhead.engine.route.Workload.Kind;
import io.broadhead.engine.route.Workload.Values;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.FileException;
import io.broadhead.property.run.Broadhead;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// `AUTO` follows its table, and gives the CPU's answer whatever becomes of the GPU.
class RouterTest {
    private static final QueryOptions AUTO =
            QueryOptions.defaults().withDevice(Device.AUTO).withThreads(1);
    private static final Target TARGET = Target.valueOf(Parity.DEVICE.name());
    private static final String GPU = TARGET + ": ";

    /// The GPU wins from 500 rows.
    private static final Cost WINS = new Cost(3, 1, 1000);

    private static final Cost LOSES = new Cost(1, 1.1, 0);

    @TempDir
    Path folder;

    private final Logger log = Logger.getLogger("io.broadhead");
    private final List<String> logged = new ArrayList<>();

    @BeforeEach
    void listen() {
        Parity.assumeADevice();
        // Poses notes the run's own pose when it is first used, which must be before a test changes it.
        Poses.restore();
        log.setFilter(record -> !logged.add(record.getMessage()));
    }

    @AfterEach
    void restore() {
        log.setFilter(null);
        System.clearProperty("broadhead.router");
        Poses.restore();
    }

    private void route(Target target, double nanosPerByte, Predicate<Workload> wins) {
        route(target, nanosPerByte, 0, wins);
    }

    private void route(Target target, double nanosPerByte, double compileNanos, Predicate<Workload> wins) {
        Path file = folder.resolve(UUID.randomUUID() + ".json");
        Map<Workload, Cost> costs =
                Workload.ALL.stream().collect(Collectors.toMap(each -> each, each -> wins.test(each) ? WINS : LOSES));
        CrossoversJson.write(new Crossovers(target, "any", 1, nanosPerByte, nanosPerByte, compileNanos, costs), file);
        System.setProperty("broadhead.router", file.toString());
    }

    private void route(Predicate<Workload> wins) {
        route(TARGET, 0, wins);
    }

    private static LazyFrame numbers(int rows) {
        return Series.intRange("x", 0, rows, 1)
                .toFrame()
                .lazy()
                .select(
                        col("x").mul(7919).mod(rows),
                        col("x").mod(3).alias("few"),
                        col("x").cast(DataType.STRING).alias("text"))
                .collect(Broadhead.CPU)
                .lazy();
    }

    private static List<String> decisions(LazyFrame query, QueryOptions options) {
        return query.explain(options)
                .lines()
                .filter(line -> line.startsWith("stage "))
                .map(line -> line.replaceFirst("stage \\d+ runs on ", ""))
                .toList();
    }

    private static List<String> decisions(LazyFrame query) {
        return decisions(query, AUTO);
    }

    /// The devices that ran the query, whose result must be the CPU's.
    private static Set<Device> run(LazyFrame query) {
        Profile profile = query.profile(AUTO);
        assertThat(profile.result()).isEqualTo(query.collect(Broadhead.CPU));
        return profile.operators().stream().map(Profile.Operator::device).collect(Collectors.toSet());
    }

    @Test
    void aStageGoesToTheGpuFromItsCrossoverOn() {
        route(workload -> workload.kind() == Kind.SORT);

        assertThat(decisions(numbers(501).sort("x")))
                .containsExactly(GPU + "its sort of integers has about 501 rows, and wins on " + TARGET + " from 500");
        assertThat(run(numbers(501).sort("x"))).contains(Parity.DEVICE);
        assertThat(run(numbers(499).sort("x"))).containsOnly(Device.CPU);
        assertThat(decisions(numbers(499).select(col("x").add(1))))
                .containsExactly("CPU: " + TARGET + " wins no stage on so few rows");
    }

    @Test
    void theTypeAndTheNumberOfKeysAndTheThreadsCount() {
        route(
                Set.of(new Workload(Kind.SORT, Values.STRINGS), new Workload(Kind.MANY_GROUPS, Values.INTEGERS))
                        ::contains);
        LazyFrame rows = numbers(2000);

        assertThat(run(rows.sort("text"))).contains(Parity.DEVICE);
        assertThat(run(rows.sort("x"))).containsOnly(Device.CPU);
        assertThat(run(rows.groupBy("x").agg(len()))).contains(Parity.DEVICE);
        assertThat(decisions(rows.groupBy("few").agg(len())))
                .containsExactly("CPU: its few groups of integers never wins on " + TARGET);
        Assumptions.assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        assertThat(decisions(numbers(600).sort("text")))
                .singleElement()
                .asString()
                .startsWith(GPU);
        assertThat(decisions(numbers(600).sort("text"), AUTO.withThreads(2))).noneMatch(line -> line.startsWith(GPU));
    }

    @Test
    void aColumnThatIsAlreadyThereCostsNothingToSend() {
        System.setProperty("broadhead.emulator.device", "discrete");
        route(TARGET, 1, workload -> workload.kind() == Kind.AGGREGATE);
        LazyFrame total = numbers(2000).select(col("x").sum());

        assertThat(decisions(total))
                .containsExactly("CPU: moving its rows to and from " + TARGET + " would cost more than it saves");
        var _ = total.collect(Parity.GPU);
        assertThat(run(total)).contains(Parity.DEVICE);
    }

    @Test
    void aNewQueryGoesToTheGpuOnceItsRunsWouldHavePaidForTheCompile() {
        // Each run saves 3,000 ns.
        route(TARGET, 0, 8000, _ -> true);
        LazyFrame rows = numbers(2000);
        LazyFrame query = rows.select(col("x").neg().abs().add(1).neg().mul(2).abs());

        for (int runs = 0; runs < 2; runs++) {
            assertThat(decisions(query))
                    .singleElement()
                    .asString()
                    .startsWith("CPU: compiling its kernels would take ");
            assertThat(run(query)).containsOnly(Device.CPU);
        }
        assertThat(run(query)).contains(Parity.DEVICE);

        LazyFrame another = rows.select(col("x").neg().abs().sub(1).neg().mul(2).abs());
        assertThat(run(another)).containsOnly(Device.CPU);
        var _ = another.collect(Parity.GPU);
        assertThat(run(another)).contains(Parity.DEVICE);
        assertThat(run(numbers(5000)
                        .select(col("x").neg().abs().mul(3).neg().mul(2).abs())))
                .contains(Parity.DEVICE);
    }

    @Test
    void aStageThatLosesStaysBetweenStagesThatWin() {
        route(TARGET, 0.02, workload -> workload.kind() == Kind.SORT || workload.kind() == Kind.MANY_GROUPS);
        LazyFrame query = numbers(5000)
                .groupBy("x")
                .agg(len())
                .select(col("x").add(col("len")))
                .sort("x");

        assertThat(decisions(query))
                .hasSize(3)
                .allMatch(line -> line.startsWith(GPU))
                .element(1)
                .asString()
                .contains("moving them would cost more");
        assertThat(run(query)).contains(Parity.DEVICE);
    }

    @Test
    void whatTheGpuCannotDoOrALimitCutsShortStaysOnTheCpu() {
        route(_ -> true);
        LazyFrame rows = numbers(2000);
        LazyFrame pattern =
                rows.filter(col("text").str().countMatches("1.*[23]+").gt(0));

        assertThat(decisions(pattern))
                .isEqualTo(decisions(pattern, Parity.GPU))
                .singleElement()
                .asString()
                .startsWith("CPU: ");
        assertThat(decisions(rows.filter(col("x").gt(5)).head(3))).contains("CPU: a limit stops it early");
    }

    @Test
    void aFileThatTheCpuWouldStreamIsNotHeldForTheGpu() {
        route(_ -> true);
        Path file = folder.resolve("numbers.parquet");
        numbers(300_000).select("x").collect(Broadhead.CPU).write(file);
        LazyFrame total = LazyFrame.scan(file).select(col("x").sum());

        assertThat(decisions(total)).singleElement().asString().startsWith(GPU);
        assertThat(decisions(total, AUTO.withMemoryLimit(8 << 20)))
                .containsExactly("CPU: its input is too large to hold for " + TARGET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"allocate", "compile", "run"})
    void aFaultGivesTheCpusAnswerAndIsLoggedOnce(String call) {
        Assumptions.assumeFalse(Parity.REAL, "faults are injected into the emulator");
        System.setProperty("broadhead.emulator.device", "name=" + UUID.randomUUID());
        route(_ -> true);
        assertThat(run(numbers(600).select(col("x").add(1)))).contains(Device.METAL);
        LazyFrame query = numbers(20_000)
                .filter(col("text").str().countMatches("1.*[23]+").gt(0))
                .sort("x");
        System.setProperty("broadhead.emulator.fail", call + ":1+");

        assertThatThrownBy(() -> query.collect(Parity.GPU)).isInstanceOf(DeviceException.class);
        for (int tries = 0; tries < 3; tries++) {
            assertThat(decisions(query)).anyMatch(line -> line.startsWith(GPU));
            assertThat(run(query)).containsOnly(Device.CPU);
        }
        assertThat(logged).singleElement().asString().startsWith("A query ran on the CPU, since METAL failed: ");
        assertThat(decisions(query)).singleElement().asString().startsWith("CPU: METAL failed 3 times in a row");
    }

    @Test
    void aResultStaysOnTheGpuAndOutlivesItsFailure() {
        Assumptions.assumeFalse(Parity.REAL, "faults are injected into the emulator");
        System.setProperty("broadhead.emulator.device", "discrete name=" + UUID.randomUUID());
        route(_ -> true);
        LazyFrame query = numbers(5000).select(col("x").add(1));
        DataFrame result = query.collect(AUTO);

        assertThat(result.lazy().select(col("x").neg()).profile(AUTO).toString())
                .contains("METAL")
                .doesNotContain("bytes sent");
        System.setProperty("broadhead.emulator.fail", "read:1+");
        assertThat(result).isEqualTo(query.collect(Broadhead.CPU));
    }

    @Test
    void sharedRowsThatTheGpuLosesAreComputedAgain() {
        Assumptions.assumeFalse(Parity.REAL, "faults are injected into the emulator");
        LazyFrame sorted = numbers(5000).select("x").sort("x");
        LazyFrame query = sorted.join(
                        sorted.select(col("x").add(1)), Join.inner().on("x"))
                .select(col("x").sum());
        for (int reads = 1; reads <= 8; reads++) {
            System.clearProperty("broadhead.emulator.fail");
            System.setProperty("broadhead.emulator.device", "discrete name=" + UUID.randomUUID());
            route(_ -> true);
            assertThat(run(query)).contains(Device.METAL);
            System.setProperty("broadhead.emulator.fail", "read:" + reads + "+");

            assertThat(query.collect(AUTO).column("x").toLongArray()).containsExactly(5000L * 4999 / 2);
        }
    }

    @Test
    void aGpuThatDoesNotOpenIsLeftAlone() {
        Target other = TARGET == Target.METAL ? Target.CUDA : Target.METAL;
        route(other, 0, _ -> true);
        LazyFrame query = numbers(600).select(col("x").add(1));

        assertThat(run(query)).containsOnly(Device.CPU);
        assertThat(decisions(query)).singleElement().asString().startsWith("CPU: " + other + " cannot be used: ");
        assertThat(logged).hasSize(1);
    }

    @Test
    void aRowThatFailsRaisesAsOnTheCpu() {
        route(_ -> true);
        LazyFrame query = numbers(600).sort("x").select(col("x").cast(DataType.INT8));

        assertThat(decisions(query)).allMatch(line -> line.startsWith(GPU));
        assertThatThrownBy(() -> query.collect(AUTO))
                .isInstanceOf(ComputeException.class)
                .hasMessage(catchThrowable(() -> query.collect(Broadhead.CPU)).getMessage())
                .hasMessageContaining("row");
    }

    @Test
    void aPropertySetsTheDeviceOfQueriesThatNameNone() {
        LazyFrame query = numbers(10).select(col("x").add(1));
        Series series = Series.ofLong("x", 1, 2);
        for (int kept = 0; kept < 3; kept++) {
            assertThat(series.add(1).toList()).containsExactly(2L, 3L);
        }

        System.setProperty("broadhead.device", TARGET.name().toLowerCase(Locale.ROOT));
        assertThat(decisions(query, QueryOptions.defaults())).containsExactly(GPU + "asked for");
        assertThat(run(query)).containsOnly(Device.CPU);

        System.setProperty("broadhead.device", TARGET == Target.METAL ? "CUDA" : "METAL");
        assertThatThrownBy(() -> series.add(1)).isInstanceOf(DeviceException.class);

        System.setProperty("broadhead.device", "gpu");
        assertThatThrownBy(query::collect)
                .isInstanceOf(DeviceException.class)
                .hasMessageContainingAll("BROADHEAD_DEVICE", "\"gpu\"", "cuda");
    }

    @Test
    void theShippedTablesKeepSmallQueriesOnTheCpuAndSendLargeSortsAway() {
        for (Target target : List.of(Target.METAL, Target.CUDA)) {
            Crossovers table = Crossovers.shipped(target);

            assertThat(table.target()).isEqualTo(target);
            assertThat(table.costs().values()).allMatch(cost -> cost.crossover() > 500_000);
            assertThat(table.cost(new Workload(Kind.SORT, Values.INTEGERS)).crossover())
                    .isLessThan(10_000_000);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version" : 1      | "version" : 2        | its version is not 1
            "METAL"            | "CPU"                | /target must be METAL or CUDA
            "sort of strings"  | "sort"               | /workloads/sort of strings/cpuNanosPerRow must be a number
            "threads" : 16     | "threads" : -1       | /threads must be a number that is not negative
            "workloads" : {    | "workloads" : [      | Unexpected character
            """)
    void aTableReadsBackAndADamagedOneIsRefusedByName(String right, String wrong, String reason) throws IOException {
        Path file = folder.resolve("table.json");
        CrossoversJson.write(Crossovers.shipped(Target.METAL), file);
        assertThat(CrossoversJson.read(file)).isEqualTo(Crossovers.shipped(Target.METAL));

        Files.writeString(file, Files.readString(file).replace(right, wrong));
        System.setProperty("broadhead.router", file.toString());
        assertThatThrownBy(() -> numbers(3).select(col("x").add(1)).collect(AUTO))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("table.json", reason);
    }
}
