/// The engine's backends for Metal and CUDA. They differ only in their prelude and in the device that they
/// open.
@NullMarked
package io.broadhead.gpu;

import org.jspecify.annotations.NullMarked;
