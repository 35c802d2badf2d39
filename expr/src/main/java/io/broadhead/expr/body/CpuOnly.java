package io.broadhead.expr.body;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Marks a class that is not translated for the GPUs: bodies that need the JDK's library or a regular expression, or,
/// where the class is not public, tables and primitives that reach the GPUs by other means.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface CpuOnly {
    /// The reason, as `explain()` gives it.
    String value();
}
