/// Opens and writes files, choosing the format by content or by name.
@NullMarked
package io.broadhead.io;

import org.jspecify.annotations.NullMarked;
