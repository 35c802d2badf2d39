/// What every format needs in order to take rows from the engine and to hand rows to it.
@NullMarked
package io.broadhead.io.rows;

import org.jspecify.annotations.NullMarked;
