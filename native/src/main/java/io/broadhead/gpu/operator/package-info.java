/// What an operator is, and those that filter, compute and slice rows. The others compute their terms with a
/// [Projection], or prepare them for a kernel of their own with a [Fusion].
@NullMarked
package io.broadhead.gpu.operator;

import org.jspecify.annotations.NullMarked;
