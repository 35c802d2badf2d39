/// Parquet files of flat columns: the footer, its types and statistics, and the pages of each column chunk.
@NullMarked
package io.broadhead.io.parquet;

import org.jspecify.annotations.NullMarked;
