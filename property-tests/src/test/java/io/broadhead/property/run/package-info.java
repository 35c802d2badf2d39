/// Runs a case on Broadhead or on the pyarrow oracle, and compares what comes out.
@NullMarked
package io.broadhead.property.run;

import org.jspecify.annotations.NullMarked;
