/// Bytes on their way from and to files, and the errors that reading them raises.
@NullMarked
package io.broadhead.io.bytes;

import org.jspecify.annotations.NullMarked;
