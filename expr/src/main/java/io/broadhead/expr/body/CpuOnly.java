package io.broadhead.expr.body;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Marks a class of bodies that need the JDK's library, and so are not translated for the GPUs.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface CpuOnly {
    /// The reason, as `explain()` gives it.
    String value();
}
