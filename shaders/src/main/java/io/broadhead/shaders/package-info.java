/// GPU source in one dialect of C++, which a prelude turns into Metal or CUDA. The files are resources of
/// this package.
@NullMarked
package io.broadhead.shaders;

import org.jspecify.annotations.NullMarked;
