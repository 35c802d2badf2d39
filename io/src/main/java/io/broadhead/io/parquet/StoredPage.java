package io.broadhead.io.parquet;

import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/// A page whose header has been read.
///
/// @param offset where its bytes start in the file, after the header
record StoredPage(PageHeader header, long offset, CompressionCodec codec) {
    long end() {
        return offset + header.compressed_page_size;
    }

    /// How many rows it holds, which is none unless it is a data page.
    int rows() {
        return switch (header.type) {
            case DATA_PAGE -> header.data_page_header.num_values;
            case DATA_PAGE_V2 -> header.data_page_header_v2.num_values;
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
    }

    /// How many bytes at its start are not compressed.
    int plainPrefix() {
        if (header.type != PageType.DATA_PAGE_V2) {
            return codec == CompressionCodec.UNCOMPRESSED ? header.compressed_page_size : 0;
        }
        DataPageHeaderV2 second = header.data_page_header_v2;
        return codec == CompressionCodec.UNCOMPRESSED || !second.is_compressed
                ? header.compressed_page_size
                : second.repetition_levels_byte_length + second.definition_levels_byte_length;
    }
}
