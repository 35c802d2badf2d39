/// The build step that translates the Java bodies of functions to the GPU dialect. It is not shipped.
///
/// The subset is static methods over `boolean`, `int`, `long`, `float`, `double` and `byte[]`, with local
/// variables, `if`, loops and constants. Only an array named `out` is written, only a statement assigns, and no
/// method calls itself.
@NullMarked
package io.broadhead.translator;

import org.jspecify.annotations.NullMarked;
