/// Decodes the pages that a scan has read and decompressed, all of a column's in each dispatch.
package io.broadhead.gpu.parquet;
