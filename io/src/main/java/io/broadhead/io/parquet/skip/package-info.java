/// Rules out rows of a Parquet file by its statistics, Bloom filters and page index.
@NullMarked
package io.broadhead.io.parquet.skip;
