/// Runnable programs.
@org.jspecify.annotations.NullMarked
package io.broadhead.examples;
