/// Parquet's encodings of values and levels. Decoders write straight into a batch's arrays, and only the rows
/// that are asked for.
@NullMarked
package io.broadhead.io.parquet.encoding;

import org.jspecify.annotations.NullMarked;
