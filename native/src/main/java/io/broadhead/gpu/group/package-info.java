/// Aggregates on a device, of a whole table or of its groups. Most fold rows into states by generated code, and the
/// rest sort or number the values.
@NullMarked
package io.broadhead.gpu.group;

import org.jspecify.annotations.NullMarked;
