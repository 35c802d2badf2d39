package io.broadhead.translator;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/// Copies a static final array of longs or doubles into the dialect, with the values that it has once its class is
/// initialized. So a table is computed by ordinary Java, and only read by bodies.
final class Tables {
    private static final Set<String> TYPES = Set.of("long[]", "double[]");

    private Tables() {}

    static boolean isTable(@Nullable Element element) {
        return element != null
                && element.getKind().isField()
                && element.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL))
                && TYPES.contains(element.asType().toString());
    }

    /// The name of the function that gives an element.
    static String reader(Element table) {
        return table.getEnclosingElement().getSimpleName() + "_" + table.getSimpleName() + "_I";
    }

    /// The array and its reader.
    static String definition(Element table) {
        Object array = value(table);
        LongStream words = array instanceof double[] reals
                ? Arrays.stream(reals).mapToLong(Double::doubleToRawLongBits)
                : Arrays.stream((long[]) array);
        return """
                TABLE ulong %1$s_bits[] = {%2$s};
                FUNCTION %3$s %1$s(int index) { return %4$s(%1$s_bits[index]); }
                """.formatted(
                reader(table),
                words.mapToObj(word -> "0x" + Long.toHexString(word) + "UL").collect(Collectors.joining(", ")),
                array instanceof double[] ? "f64" : "long",
                array instanceof double[] ? "f64_of_bits" : "(long)");
    }

    private static Object value(Element table) {
        try {
            java.lang.reflect.Field field = Class.forName(
                            table.getEnclosingElement().toString())
                    .getDeclaredField(table.getSimpleName().toString());
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new UntranslatableException("the table " + table + " is not in a compiled top-level class: " + e);
        }
    }
}
