/// Turns the levels and values of Parquet's pages into vectors.
package io.broadhead.io.parquet.column;
