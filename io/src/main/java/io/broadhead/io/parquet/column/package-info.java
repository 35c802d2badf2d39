/// Turns the levels and values of Parquet's pages into vectors.
@NullMarked
package io.broadhead.io.parquet.column;
