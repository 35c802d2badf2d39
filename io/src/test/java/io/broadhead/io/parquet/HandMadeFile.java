package io.broadhead.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.parquet.page.Thrift;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// Builds files of 32-bit integers from their levels, for shapes and faults that no writer at hand produces.
final class HandMadeFile {
    /// A version 1 page. Its levels are the bytes given, and its values are plain.
    record Page(int entries, Encoding levelEncoding, byte[] levels, int... values) {
        /// Each kind of levels is a digit for each entry, or empty if the leaf has none.
        static Page of(String repetitions, String definitions, int... values) {
            ByteSink levels = new ByteSink();
            for (String digits : List.of(repetitions, definitions)) {
                if (!digits.isEmpty()) {
                    levels.put(2L * digits.length(), Integer.BYTES);
                    // A run of one for each level.
                    digits.chars().forEach(digit -> levels.put((digit - '0') << 8 | 2, 2));
                }
            }
            return new Page(definitions.length(), Encoding.RLE, Arrays.copyOf(levels.array(), levels.size()), values);
        }
    }

    private final List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("root").setNum_children(1)));
    private final List<ColumnChunk> chunks = new ArrayList<>();
    private final ByteSink out = new ByteSink();

    /// One column, from elements such as `optional tags 1 LIST`: a repetition, a name, then a group's number of
    /// children and its annotation.
    HandMadeFile(String... elements) {
        for (String text : elements) {
            String[] words = text.split(" ", -1);
            SchemaElement element = new SchemaElement(words[1])
                    .setRepetition_type(FieldRepetitionType.valueOf(words[0].toUpperCase(Locale.ROOT)));
            schema.add(
                    words.length == 2
                            ? element.setType(Type.INT32)
                            : element.setNum_children(Integer.parseInt(words[2])));
            element.setConverted_type(words.length == 4 ? ConvertedType.valueOf(words[3]) : null);
        }
        out.put(ParquetSource.MAGIC.getBytes(US_ASCII), 0, 4);
    }

    HandMadeFile leaf(String path, Page... pages) {
        int start = out.size();
        for (Page page : pages) {
            int size = page.levels.length + Integer.BYTES * page.values.length;
            Thrift.write(
                    new PageHeader(PageType.DATA_PAGE, size, size)
                            .setData_page_header(new DataPageHeader(
                                    page.entries, Encoding.PLAIN, page.levelEncoding, page.levelEncoding)),
                    out);
            out.put(page.levels, 0, page.levels.length);
            Arrays.stream(page.values).forEach(value -> out.put(value, Integer.BYTES));
        }
        int size = out.size() - start;
        int entries = Arrays.stream(pages).mapToInt(Page::entries).sum();
        chunks.add(new ColumnChunk(0)
                .setMeta_data(new ColumnMetaData(
                        Type.INT32,
                        List.of(Encoding.PLAIN),
                        List.of(path.split("\\.", -1)),
                        CompressionCodec.UNCOMPRESSED,
                        entries,
                        size,
                        size,
                        start)));
        return this;
    }

    Path write(Path file, int rows) throws IOException {
        return Footers.write(file, out, new FileMetaData(1, schema, rows, List.of(new RowGroup(chunks, 0, rows))));
    }
}
