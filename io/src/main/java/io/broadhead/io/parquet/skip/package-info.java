/// Rules out rows of a Parquet file by its statistics, Bloom filters and page index.
package io.broadhead.io.parquet.skip;
