package io.broadhead.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.FaultTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/// Runs kernels again in a JVM whose emulator and kernels are built with AddressSanitizer and UBSan.
class SanitizerTest {
    private static final Path EMULATOR = Path.of("target", "sanitized-emulator");

    /// With no argument it runs [StageTest], [FaultTest] and [SoftFloatTest], and otherwise the kernel with that body.
    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            TestDevice.run(Shader.of(TestDevice.kernel("test", arguments[0])), "test", 1, 64);
            return;
        }
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(
                                        DiscoverySelectors.selectClass(StageTest.class),
                                        DiscoverySelectors.selectClass(FaultTest.class),
                                        DiscoverySelectors.selectClass(SoftFloatTest.class))
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        summary.getFailures()
                .forEach(failure -> System.out.println(
                        failure.getTestIdentifier().getDisplayName() + ": " + failure.getException()));
        System.exit(
                summary.getTestsSucceededCount() > 0 && summary.getTestsSucceededCount() == summary.getTestsFoundCount()
                        ? 0
                        : 1);
    }

    private static Command sanitized(String... arguments) throws Exception {
        assumeTrue(Files.exists(EMULATOR.resolve("libbroadhead.so")), "the sanitized emulator was not built");
        Path runtime = Path.of(Files.readString(EMULATOR.resolve("preload")).strip());
        assumeTrue(Files.exists(runtime), "the compiler has no libasan.so");
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-Dbroadhead.emulator=" + EMULATOR,
                "-Dbroadhead.test.poison=true",
                "--class-path",
                System.getProperty("java.class.path"),
                SanitizerTest.class.getName()));
        words.addAll(List.of(arguments));
        // The JVM takes segmentation faults on purpose, and frees little before it exits. The sanitizer
        // can pass on a C++ exception only if the C++ library was there when it started.
        return Command.run(
                words,
                Map.of(
                        "LD_PRELOAD",
                        runtime + ":libstdc++.so.6",
                        "ASAN_OPTIONS",
                        "handle_segv=0:detect_leaks=0:detect_stack_use_after_return=0"));
    }

    @Test
    void noKernelLeavesItsBuffersOrTheLanguage() throws Exception {
        sanitized().assertSucceeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            out[1] = 0;             | heap-buffer-overflow
            out[0] = 1UL << in[0];  | shift exponent 64
            """)
    void theSanitizersCatchABadKernel(String body, String report) throws Exception {
        Command command = sanitized(body);
        assertThat(command.output()).contains(report);
        assertThat(command.status()).isNotZero();
    }
}
