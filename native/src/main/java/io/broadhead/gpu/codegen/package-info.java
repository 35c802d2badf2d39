/// Writes the GPU source of a fused stage: a few functions of one row, which the kernels in `shaders` call.
///
/// Columns appear in it as numbers and literals as arguments, so it holds none of the user's text.
@NullMarked
package io.broadhead.gpu.codegen;

import org.jspecify.annotations.NullMarked;
