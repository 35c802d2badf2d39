package io.broadhead.translator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.broadhead.expr.body.Angles;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Exponentials;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Hyperbolics;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Logarithms;
import io.broadhead.expr.body.Powers;
import io.broadhead.expr.body.RealPowers;
import io.broadhead.expr.body.Trigonometry;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.gpu.Operands;
import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.shaders.Shaders;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslatorTest {
    private static final int COUNT = 4096;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> keepsJavasMeaning() throws IOException {
        return compareWithJvm(
                Translator.translate(List.of(Path.of("src/test/java/io/broadhead/translator/Samples.java"))),
                Samples.class);
    }

    /// Strings are tested in whole stages.
    @TestFactory
    Stream<DynamicTest> theCatalogsBodiesGiveTheJvmsAnswers() {
        return compareWithJvm(
                "",
                Integers.class,
                Floats.class,
                Conversions.class,
                Wide.class,
                Powers.class,
                RealPowers.class,
                Exponentials.class,
                Logarithms.class,
                Trigonometry.class,
                Angles.class,
                Hyperbolics.class);
    }

    private static Stream<DynamicTest> compareWithJvm(String translated, Class<?>... classes) {
        List<Method> methods = Stream.of(classes)
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> java.lang.reflect.Modifier.isStatic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
        Shader source = Shader.of(translated
                + Shaders.include("cell.h")
                + methods.stream().map(TranslatorTest::kernel).collect(joining()));
        return methods.stream().map(method -> dynamicTest(name(method), () -> compare(source, method)));
    }

    private static String name(Method method) {
        return method.getDeclaringClass().getSimpleName() + "_" + method.getName() + "_"
                + Stream.of(method.getParameterTypes())
                        .map(Class::descriptorString)
                        .collect(joining());
    }

    private static String kernel(Method method) {
        StringJoiner call = new StringJoiner(", ", name(method) + "(", ")");
        for (int i = 0; i < method.getParameterCount(); i++) {
            Class<?> type = method.getParameterTypes()[i];
            String convert = type == double.class
                    ? "f64_of_bits"
                    : type == float.class ? "f32_of_bits" : type == boolean.class ? "(bool)" : "(" + type + ")";
            call.add(convert + "(in[" + method.getParameterCount() + " * GRID_INDEX + " + i + "])");
        }
        return TestDevice.kernel(
                "call_" + name(method),
                "out[GRID_INDEX] = cell_of(true, " + (method.getReturnType() == int.class ? "(long)" : "") + call
                        + ").low;");
    }

    private static void compare(Shader source, Method method) throws ReflectiveOperationException {
        List<Class<?>> types = List.of(method.getParameterTypes());
        long[] operands = Operands.tuples(types, COUNT);
        long[] results = TestDevice.run(source, "call_" + name(method), COUNT, operands);
        for (int i = 0; i < COUNT; i++) {
            Object[] arguments = new Object[types.size()];
            for (int j = 0; j < arguments.length; j++) {
                arguments[j] = Lane.of(types.get(j)).fromBits(operands[i * arguments.length + j]);
            }
            assertThat(Lane.of(method.getReturnType()).fromBits(results[i]))
                    .as(() -> Arrays.toString(arguments))
                    .isEqualTo(method.invoke(null, arguments));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            static int f(int a) { return f(a - 1); }                      | recursion
            static int f(String a) { return 0; }                          | the type java.lang.String
            static double f(double a) { return Math.sin(a); }             | a call of Math.sin(double)
            static double f(double a) { return a % 2; }                   | the remainder of floats
            static int f(int a) { return a++ + a; }                       | an assignment inside an expression
            static int f(byte[] a) { a[0] = 1; return 0; }                | an assignment to an array other than out
            static int f(byte[] a) { return a.length; }                   | the field length
            static int f(int a) { throw new Error(); }                    | this throw
            static int f(int a) { return switch (a) { default -> 1; }; }  | this switch expression
            static int counter;                                           | a member other than
            """)
    void rejectsWhatIsOutsideTheSubsetWithItsFileAndLine(String member, String reason) throws IOException {
        Path file = Files.writeString(folder.resolve("Body.java"), "class Body {\n\n" + member + "\n}\n");
        assertThatThrownBy(() -> Translator.translate(List.of(file)))
                .isInstanceOf(UntranslatableException.class)
                .hasMessageContaining("Body.java:3: " + reason);
    }
}
