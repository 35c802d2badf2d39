/// Finds, fetches and decompresses the pages of Parquet's column chunks.
package io.broadhead.io.parquet.page;
