/// Finds, fetches and decompresses the pages of Parquet's column chunks.
@NullMarked
package io.broadhead.io.parquet.page;
