package io.broadhead.io.parquet.page;

import io.broadhead.io.bytes.Unreadable;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// A page whose header has been read.
///
/// @param offset where its bytes start in the file, after the header
public record StoredPage(PageHeader header, long offset, CompressionCodec codec, Type physical) {
    long end() {
        return offset + header.compressed_page_size;
    }

    DataPageHeader version1() {
        return part(header.data_page_header);
    }

    DataPageHeaderV2 version2() {
        return part(header.data_page_header_v2);
    }

    DictionaryPageHeader dictionary() {
        return part(header.dictionary_page_header);
    }

    private static <T> T part(@Nullable T part) {
        return Unreadable.present(part, "a page header is incomplete");
    }

    /// How many values and nulls it holds, which is none unless it is a data page.
    int entries() {
        return switch (header.type) {
            case DATA_PAGE -> version1().num_values;
            case DATA_PAGE_V2 -> version2().num_values;
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
            case null -> throw Unreadable.damaged("a page has no type");
        };
    }

    Encoding encoding() {
        return part(isDictionary() ? dictionary().encoding : isVersion2() ? version2().encoding : version1().encoding);
    }

    boolean isDictionary() {
        return header.type == PageType.DICTIONARY_PAGE;
    }

    boolean isVersion2() {
        return header.type == PageType.DATA_PAGE_V2;
    }

    boolean holdsPlainWords() {
        return (isDictionary() || encoding() == Encoding.PLAIN) && (physical == Type.INT64 || physical == Type.DOUBLE);
    }

    /// How many bytes at its start are not compressed.
    int plainPrefix() {
        if (codec == CompressionCodec.UNCOMPRESSED || (isVersion2() && !version2().is_compressed)) {
            return header.compressed_page_size;
        }
        return isVersion2() ? version2().repetition_levels_byte_length + version2().definition_levels_byte_length : 0;
    }
}
