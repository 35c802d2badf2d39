/// Properties of random queries: they agree with pyarrow, and no setting or device changes a result.
@NullMarked
package io.broadhead.property;

import org.jspecify.annotations.NullMarked;
