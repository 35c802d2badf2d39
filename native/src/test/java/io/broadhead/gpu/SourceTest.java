package io.broadhead.gpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.expr.body.CpuOnly;
import io.broadhead.expr.body.Patterns;
import java.util.List;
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
}
