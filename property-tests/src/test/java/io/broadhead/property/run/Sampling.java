package io.broadhead.property.run;

import io.broadhead.property.generate.Cases;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/// Fixes every property's seed, and multiplies its tries in the `full` profile. `-Dbroadhead.seed=N` draws other
/// cases. A property over the whole catalog gets as many tries as that needs. It is registered as a service.
public final class Sampling implements AroundPropertyHook {
    public static final boolean FULL = "full".equals(System.getProperty("broadhead.depth"));

    private static final int FULL_FACTOR = 3;

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
            throws Throwable {
        PropertyAttributes attributes = context.attributes();
        long seed = 31 * Long.getLong("broadhead.seed", 0)
                + context.targetMethod().getName().hashCode();
        attributes.setSeed(Long.toString(seed));
        Class<?>[] suppliers = Arrays.stream(context.targetMethod().getParameters())
                .map(parameter -> parameter.getAnnotation(ForAll.class))
                .filter(Objects::nonNull)
                .map(ForAll::supplier)
                .toArray(Class<?>[]::new);
        if (List.of(suppliers).contains(Cases.Calls.class)) {
            attributes.setTries(Cases.Calls.tries());
        }
        if (FULL) {
            attributes.tries().filter(tries -> tries > 1).ifPresent(tries -> attributes.setTries(tries * FULL_FACTOR));
        }
        return property.execute();
    }
}
