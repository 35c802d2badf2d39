package io.broadhead.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Aggregation;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// `check-shaders`, and source that no test runs. `bin/test` gives that script every program that a test does run.
class OtherCompilersTest {
    @TempDir
    Path folder;

    private void typeCheck(String metal) throws Exception {
        // The script passes over a file whose compiler is missing, and this skips the test instead.
        Command.runIfInstalled("clang++-19", "--version").assertSucceeded();
        Path source = Files.writeString(folder.resolve("source.metal"), metal);
        Command.run(List.of("./check-shaders", source.toString()), Map.of()).assertSucceeded();
    }

    private Command nvcc(String cuda) throws Exception {
        return Command.runIfInstalled(
                "nvcc",
                "-arch=sm_90",
                "-cubin",
                "-std=c++17",
                "--fmad=false",
                "-o",
                folder.resolve("source.cubin").toString(),
                Files.writeString(folder.resolve("source.cu"), cuda).toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ulong* lost = out;              | __generic
            out[0] = *(ulong*)out;          | __generic
            SHARED ulong* wrong = out;      | cannot initialize
            double x = 0;                   | double
            GLOBAL ulong* GLOBAL* twice;    | *__global *twice
            long long x = 0;                | long long x
            auto one = [] { return 1; };    | auto one
            static uint calls = 0;          | constant address space
            if constexpr (true) out[0] = 0; | before C++17
            uint fragment = 0;              | poisoned
            """)
    void theTypeCheckRejectsWhatMetalWould(String body, String reason) throws Exception {
        typeCheck(Dialect.METAL.program(Shader.of(TestDevice.kernel("test", ""))));
        assertThatThrownBy(() -> typeCheck(Dialect.METAL.program(Shader.of(TestDevice.kernel("test", body)))))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(reason);
    }

    /// These have the states that no scenario has.
    @Test
    void everyStateOfAnAggregatePassesBoth() throws Exception {
        Stages stages = new Stages(Tables.mixed(0));
        List<String> key = List.of("$key");
        for (Stage stage : List.of(
                stages.group(
                        key,
                        "$i64",
                        Aggregation.KURTOSIS,
                        Aggregation.CORRELATION,
                        Aggregation.PRODUCT,
                        Aggregation.BITWISE_OR),
                stages.group(List.of(), "$f32", Aggregation.PRODUCT, Aggregation.STDDEV, Aggregation.ARG_MAX),
                stages.group(
                        key, "(cast $wide (decimal256 60 2))", Aggregation.SUM, Aggregation.MEAN, Aggregation.ITEM))) {
            for (Shader shader : Operators.of(stage).shaders()) {
                typeCheck(Dialect.METAL.program(shader));
                nvcc(Dialect.CUDA.program(shader)).assertSucceeded();
            }
        }
    }

    /// A program gets every body that its text names.
    @Test
    void everyTranslatedBodyPassesBoth() throws Exception {
        String bodies;
        try (InputStream file = Shader.class.getResourceAsStream("bodies.h")) {
            bodies = new String(file.readAllBytes(), UTF_8);
        }
        Shader all = Shader.of(bodies.lines()
                .filter(line -> line.startsWith("//@ "))
                .map(line -> line + "()\n")
                .collect(Collectors.joining()));
        assertThat(Dialect.METAL.program(all)).hasSizeGreaterThan(bodies.length());
        typeCheck(Dialect.METAL.program(all));
        nvcc(Dialect.CUDA.program(all)).assertSucceeded();
    }

    @Test
    void theCheckOfManyCudaProgramsNamesTheOneThatPassesALimit() throws Exception {
        Command.runIfInstalled("nvcc", "--version").assertSucceeded();
        List<String> command = new ArrayList<>(List.of("./check-shaders"));
        for (int words : new int[] {10, 100_000, 20}) {
            String body = "SHARED_VARIABLE uint all[" + words + "]; all[out[0]] = 1; BARRIER(); out[1] = all[out[2]];";
            String source = Dialect.CUDA.program(Shader.of(TestDevice.kernel("test", body)));
            command.add(Files.writeString(folder.resolve(words + ".cu"), source).toString());
        }
        assertThatThrownBy(() -> Command.run(command, Map.of()).assertSucceeded())
                .hasMessageContainingAll("too much shared data", "/100000.cu does not compile")
                .hasMessageNotContaining("/10.cu does not compile")
                .hasMessageNotContaining("/20.cu does not compile");
    }
}
