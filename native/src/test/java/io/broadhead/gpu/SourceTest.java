package io.broadhead.gpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.expr.body.CpuOnly;
import io.broadhead.expr.body.Patterns;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

/// What a backend says of a stage with no device.
class SourceTest {
    private final Backend metal = TestDevice.find(Target.METAL);
    private final Stages stages = new Stages(Tables.mixed(0));

    @Test
    void namesAndLiteralsDoNotChangeTheSource() {
        Stage one = stages.project(List.of("(contains $str \"*/ kernel\")"), "(add $i32 (int 12345))");
        Stage other = stages.project(List.of("(contains $codes \"x\")"), "(add $key (int 7))");
        assertThat(metal.sources(one))
                .isEqualTo(metal.sources(other))
                .singleElement(InstanceOfAssertFactories.STRING)
                .contains("Strings_contains")
                .doesNotContain("12345");
    }

    @Test
    void aBodyThatNeedsTheJdkIsRefused() {
        assertThat(metal.refusal(stages.project(List.of(), "(match_substring_regex $str \"^[ab]{16}a\")")))
                .contains(Patterns.class.getAnnotation(CpuOnly.class).value());
        assertThat(metal.refusal(
                        stages.project(List.of(), "(cast $str f64)", "(match_substring_regex $str \"a.*[bc]+\")")))
                .isEmpty();
    }

    @Test
    void aHugeExpressionIsRefused() {
        String members =
                IntStream.range(0, 3000).mapToObj(i -> " (int " + i + ")").collect(joining());
        assertThat(metal.refusal(stages.project(List.of(), "(max_element_wise $i64" + members + ")")))
                .contains("it has more than 2000 operations for each row");
    }

    private List<String> cudaOf(int count, IntFunction<String> term) {
        String[] terms = IntStream.range(0, count).mapToObj(term).toArray(String[]::new);
        return TestDevice.find(Target.CUDA).sources(stages.project(List.of(), terms));
    }

    @Test
    void aLargeBodyIsCalledOnlyWhereItWouldBeCopiedOften() {
        IntFunction<String> parsed = i -> "(cast (if_else (less $i64 (int " + i + ")) $str \"1\") f64)";
        String outOfLine = "(?m)^OUT_OF_LINE ";
        assertThat(cudaOf(8, parsed).getFirst()).containsPattern(outOfLine);
        assertThat(cudaOf(1, _ -> "(contains $str \"a\")").getFirst()).doesNotContainPattern(outOfLine);
        assertThat(cudaOf(30, i -> "(add $i64 (int " + i + "))").getFirst()).doesNotContainPattern(outOfLine);
    }

    @Test
    void longTermsGetKernelsOfTheirOwnUnlessTheyShareTheirWork() {
        IntFunction<String> longTerm = n -> IntStream.range(200 * n, 200 * n + 200)
                .mapToObj(i -> " (int " + i + ")")
                .collect(joining("", "(max_element_wise $i64", ")"));
        assertThat(cudaOf(3, longTerm).getFirst()).contains("project_2");
        assertThat(cudaOf(3, i -> "(add " + longTerm.apply(0) + " (int " + i + "))")
                        .getFirst())
                .contains("project_0")
                .doesNotContain("project_1");
    }
}
