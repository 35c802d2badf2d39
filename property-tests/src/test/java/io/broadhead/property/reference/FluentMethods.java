package io.broadhead.property.reference;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static java.util.Map.entry;

import io.broadhead.expr.AggregateOps;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.ColumnOps;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Decay;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Pipeable;
import io.broadhead.expr.Sample;
import io.broadhead.expr.SortKey;
import io.broadhead.expr.SortOrder;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds the fluent methods of each function, by calling them all and looking at what they build.
final class FluentMethods {
    private static final Expr COLUMN = col("a");

    private static final Map<Class<?>, List<Object>> SAMPLES = Map.ofEntries(
            entry(Object.class, List.of(col("b"), 1)),
            entry(Expr.class, List.of(col("b"))),
            entry(String.class, List.of("b")),
            entry(char.class, List.of('b')),
            entry(int.class, List.of(1)),
            entry(long.class, List.of(1L)),
            entry(double.class, List.of(0.5)),
            entry(boolean.class, List.of(false, true)),
            entry(List.class, List.of(List.of(1), List.of("b"), List.of(0.5))),
            entry(Collection.class, List.of(List.of(1), List.of("b"), List.of(0.5))),
            entry(Map.class, List.of(Map.of("a", "b"))),
            entry(Duration.class, List.of(Duration.ofDays(1))),
            entry(DataType.class, List.of(DataType.INT64, DataType.DATE)),
            entry(Decay.class, List.of(Decay.alpha(0.5))),
            entry(Sample.class, List.of(Sample.of(1), Sample.fraction(0.5))),
            entry(SortOrder.class, List.of(SortOrder.ASCENDING)),
            entry(SortKey.class, List.of(asc("b"))));

    private final Map<String, Set<String>> byFunction = new HashMap<>();

    FluentMethods() {
        add(ColumnOps.class, COLUMN, "");
        add(AggregateOps.class, COLUMN, "");
        add(Exprs.class, null, "Exprs.");
        note("case_when", "Exprs.when");
        note("is_in", "isIn");
        note("require", "aggregate");
        note("value_counts", "valueCounts");
        note("null_count", "nullCount");
        note("struct_field", "struct().field");
        note("list_sample", "list().sample");
        note("top_k", "topK");
        note("bottom_k", "bottomK");
        note("pivot_wider", "pivotWider");
        note("order_by", "Exprs.asc");
        note("order_by", "Exprs.desc");
    }

    /// The methods whose result is a call of the function with this name in the grammar.
    Set<String> of(String function) {
        return byFunction.getOrDefault(function, Set.of());
    }

    private void add(Class<?> owner, @Nullable Object receiver, String prefix) {
        for (Method method : owner.getMethods()) {
            if (method.getDeclaringClass() == Object.class
                    || Stream.of(method.getParameterTypes())
                            .anyMatch(type -> type == Aggregation.class || Compound.Head.class.isAssignableFrom(type))
                    || method.getDeclaringClass() == Pipeable.class) {
                continue;
            }
            for (int variant = 0; variant < 3; variant++) {
                Object result = attempt(method, receiver, variant);
                if (result instanceof Compound call
                        && symbol(call.head()) instanceof String function
                        && isDirect(call)) {
                    note(function, prefix + method.getName());
                } else if (variant == 0
                        && result instanceof Pipeable<?>
                        && !(result instanceof Expr)
                        && prefix.isEmpty()) {
                    add(method.getReturnType(), result, method.getName() + "().");
                }
            }
        }
    }

    /// Whether the method builds nothing but the call and its sort keys.
    private static boolean isDirect(Compound call) {
        return call.arguments().stream()
                .noneMatch(argument -> argument instanceof Compound inner && !"order_by".equals(symbol(inner.head())));
    }

    private void note(String function, String method) {
        byFunction.computeIfAbsent(function, _ -> new TreeSet<>()).add(method);
    }

    private static @Nullable String symbol(Compound.Head head) {
        return switch (head) {
            case Compound.Call call -> call.function();
            case Compound.Aggregate aggregate -> aggregate.function().symbol();
            case Compound.Window window -> window.function().symbol();
            default -> null;
        };
    }

    /// Null where no samples suit the method.
    private static @Nullable Object attempt(Method method, @Nullable Object receiver, int variant) {
        Object[] arguments = Arrays.stream(method.getParameterTypes())
                .map(type -> sample(type, variant))
                .toArray();
        try {
            return Arrays.asList(arguments).contains(null) ? null : method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof BroadheadException || e.getCause() instanceof ClassCastException) {
                return null;
            }
            throw new AssertionError(method.toString(), e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }

    private static @Nullable Object sample(Class<?> type, int variant) {
        if (type.isArray()) {
            Object element = sample(type.componentType(), variant);
            Object array = Array.newInstance(type.componentType(), element == null ? 0 : 2);
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, element);
            }
            return array;
        }
        List<?> samples = type.isEnum() ? List.of(type.getEnumConstants()) : SAMPLES.get(type);
        return samples == null ? defaults(type) : samples.get(variant % samples.size());
    }

    /// A class of options gives its own sample.
    private static @Nullable Object defaults(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals("defaults") && Modifier.isStatic(method.getModifiers()))
                .findFirst()
                .map(method -> attempt(method, null, 0))
                .orElse(null);
    }
}
