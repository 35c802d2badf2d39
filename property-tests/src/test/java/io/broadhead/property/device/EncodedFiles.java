package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetMetadata;
import io.broadhead.Profile;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// Parquet files in each of pyarrow's encodings, and what the device makes of a scan.
final class EncodedFiles {
    /// For each physical type, its encoding.
    enum Style {
        PLAIN(Map.of("BOOLEAN", "PLAIN")),
        /// All but Booleans are codes.
        DICTIONARY(Map.of()),
        DELTA(Map.of(
                "BOOLEAN", "RLE",
                "INT32", "DELTA_BINARY_PACKED",
                "INT64", "DELTA_BINARY_PACKED",
                "BYTE_ARRAY", "DELTA_BYTE_ARRAY",
                "FIXED_LEN_BYTE_ARRAY", "DELTA_BYTE_ARRAY")),
        SPLIT(Map.of(
                "INT32", "BYTE_STREAM_SPLIT",
                "INT64", "BYTE_STREAM_SPLIT",
                "FLOAT", "BYTE_STREAM_SPLIT",
                "DOUBLE", "BYTE_STREAM_SPLIT",
                "FIXED_LEN_BYTE_ARRAY", "BYTE_STREAM_SPLIT",
                "BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"));

        @SuppressWarnings("ImmutableEnumChecker")
        private final Map<String, String> encodings;

        Style(Map<String, String> encodings) {
            this.encodings = encodings;
        }
    }

    private EncodedFiles() {}

    /// Has pyarrow write flat columns with no compression, and checks that it used the style's encodings.
    ///
    /// @param options members of a JSON object of its arguments
    static Path write(DataFrame frame, Style style, String options, Path file) throws IOException {
        Pyarrow.writeParquet(frame.head(0), "{" + options + "}", file);
        DataFrame fields = ParquetMetadata.read(file).fields();
        Map<String, String> chosen = new TreeMap<>();
        for (int i = 0; i < fields.height(); i++) {
            if (style.encodings.get(String.valueOf(
                            fields.column("physical_type").toList().get(i)))
                    instanceof String encoding) {
                chosen.put(String.valueOf(fields.column("path").toList().get(i)), encoding);
            }
        }
        String encodings = chosen.entrySet().stream()
                .map(entry -> Quoting.quote(entry.getKey()) + ":" + Quoting.quote(entry.getValue()))
                .collect(Collectors.joining(",", "\"use_dictionary\":false,\"column_encoding\":{", "},"));
        Pyarrow.writeParquet(
                frame,
                "{\"compression\":\"none\"," + (style == Style.DICTIONARY ? "" : encodings) + options + "}",
                file);
        DataFrame chunks = ParquetMetadata.read(file).chunks();
        chosen.forEach((path, encoding) -> assertThat(chunks.filter(col("path").eq(path))
                        .column("encodings")
                        .toList()
                        .getFirst()
                        .toString())
                .contains(encoding));
        return file;
    }

    /// All of a scan's rows, through a stage whose program does not depend on their columns.
    static LazyFrame throughAStage(LazyFrame scan) {
        return scan.withColumns(lit(1).alias("one"));
    }

    /// Checks that the device decodes so many of the columns that a query scans, and that the rows are the CPU's.
    ///
    /// @return what the profile says of the scan
    static String assertDecodes(LazyFrame query, int decoded, int columns) {
        Parity.assumeADevice();
        Profile profile = query.profile(Parity.GPU);
        String scan = profile.operators().getFirst().description();
        assertThat(scan).endsWith("the GPU decoded " + decoded + " of " + columns + " columns)");
        Agreement.assertSameRows(Outcome.Done.of(profile.result()), Outcome.Done.of(query.collect(Broadhead.CPU)));
        return scan;
    }

    static void assertDecodesAll(Path file) {
        LazyFrame scan = LazyFrame.scan(file);
        var _ = assertDecodes(
                throughAStage(scan), scan.schema().size(), scan.schema().size());
    }
}
