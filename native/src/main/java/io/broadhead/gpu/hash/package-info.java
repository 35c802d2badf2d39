/// The keys of rows on a device, and the groups that they make.
@NullMarked
package io.broadhead.gpu.hash;

import org.jspecify.annotations.NullMarked;
