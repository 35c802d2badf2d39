package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.QueryCancelledException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Files as people save them, and damaged ones.
class CsvLayoutTest {
    private static final CsvOptions DEFAULTS = CsvOptions.defaults();
    private static final String CLEAN = "id,name,amount\n1,\"Ann, B\",1234.5\n2,Jörg,-20.25\n";
    private static final DataFrame TABLE = DataFrame.of(
            Series.ofLong("id", 1, 2),
            Series.ofString("name", "Ann, B", "Jörg"),
            Series.ofDouble("amount", 1234.5, -20.25));

    @TempDir
    Path folder;

    private static List<List<Object>> rows(String text, CsvOptions options) {
        DataFrame frame = DataFrame.parseCsv(text, options.withInference(false));
        return IntStream.range(0, (int) frame.height())
                .mapToObj(row ->
                        frame.columns().stream().map(column -> column.get(row)).toList())
                .toList();
    }

    private static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    private static void assertRefused(byte[] text, CsvOptions options, String... parts) {
        for (int chunk : new int[] {1, 7, 1000}) {
            assertThatThrownBy(() -> DataFrame.readCsv(
                            text, options.withChunkBytes(chunk).withSampleRows(1)))
                    .isInstanceOf(FileException.class)
                    .hasMessageContainingAll(parts);
        }
    }

    private static void assertRefused(String text, String... parts) {
        assertRefused(text.getBytes(UTF_8), DEFAULTS, parts);
    }

    static Stream<Arguments> savedForms() {
        String semicolons = "id;name;amount\n1;Ann, B;1234.5\n2;Jörg;-20.25\n";
        return Stream.of(
                Arguments.of(CLEAN, ""),
                Arguments.of("\uFEFF" + CLEAN, ""),
                Arguments.of(CLEAN.replace("\n", "\r\n"), ""),
                Arguments.of(CLEAN.replace("\n", "\r"), ""),
                Arguments.of(CLEAN.strip(), ""),
                Arguments.of("\n" + CLEAN.replace("\n", "\n\n  \r\n"), ""),
                Arguments.of("\"id\",\"name\",\"amount\"\n\"1\",\"Ann, B\" ,\"1234.5\"\n\"2\",\"Jörg\",\"-20.25\"", ""),
                Arguments.of(CLEAN.replace("id,name,", "id ,name ,"), ""),
                Arguments.of(semicolons, "the separator is \";\""),
                Arguments.of(semicolons.replace(';', '\t'), "the separator is \"\\t\""),
                Arguments.of(semicolons.replace(';', '|'), "the separator is \"|\""),
                Arguments.of(semicolons.replace('.', ','), "decimal comma"),
                Arguments.of(CLEAN.replace("-", "\u2212"), ""),
                Arguments.of(CLEAN.replace("1234.5", "\"1,234.5\""), "written like \"1,234.5\""),
                Arguments.of(semicolons.replace("1234", "1'234"), "written like"),
                Arguments.of(semicolons.replace('.', ',').replace("1234", "1.234"), "written like \"1.234,5\""),
                Arguments.of(semicolons.replace('.', ',').replace("1234", "1\u202F234"), "written like"),
                Arguments.of("sep=:\n" + semicolons.replace(';', ':'), "sep=:"),
                Arguments.of(CLEAN.replace(",", ", ").replace(",  ", ", "), "trimmed"),
                Arguments.of(CLEAN.replace("\n", ",\n"), "ends with a separator"),
                Arguments.of(CLEAN.replace("5\n", "5,\n"), "ends with a separator"),
                Arguments.of("Sales, 2024\n\n" + CLEAN, "skipped 2 lines"),
                Arguments.of("Sales, by name\n" + semicolons, "skipped 1 line"),
                Arguments.of("Sales,,\n,,\n" + CLEAN, "skipped 2 lines"),
                Arguments.of("# Exported: 2024-06-01\n# From: a, b, c, d\n" + CLEAN, "skipped 2 lines"));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void aSavedFormGivesTheCleanTableAndSaysWhatWasDetected(String text, String note) {
        for (int chunk : new int[] {1, 2, 5, 64, 1000}) {
            assertThat(DataFrame.parseCsv(text, DEFAULTS.withChunkBytes(chunk))).isEqualTo(TABLE);
        }
        LazyFrame scan = LazyFrame.scanCsv(text.getBytes(UTF_8));
        assertThat(String.join("\n", scan.notes())).contains(note).matches(notes -> notes.isEmpty() == note.isEmpty());
        assertThat(scan.explain()).contains(note);
    }

    @Test
    void commentsAboveATableOfTextAreSkippedButAHeaderMayStartLikeOne() {
        assertThat(rows("# From: here\n# To: there\nname,team\nann,red\n", DEFAULTS))
                .containsExactly(row("ann", "red"));
        assertThat(rows("#,team\nann,red\nbob,blue\n", DEFAULTS)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b/x,$12.5/y,$3         | row 0 holds "$12.5"; see withThousandsSeparator, or take off
            a,b/x,12 %/y,3 %         | row 0 holds "12 %"
            a,b/x,1/y,(8.2)          | row 1 holds "(8.2)"
            a,b/x,1/y,8.2-           | row 1 holds "8.2-"
            a,b/1,2/3,4/Total,6      | "a" is text, since row 2 holds "Total"
            a,b/x,kg/y,1/z,2         | row 0 holds "kg"; if that row is a part of the header
            Teams,,/a,b,c/x,y,z      | the header names 1 of 3 columns; if it is a title, see withSkipRows
            """)
    void whatCannotBeSettledIsKeptAsTextAndNamed(String lines, String note) {
        LazyFrame scan = LazyFrame.scanCsv(lines.replace('/', '\n').getBytes(UTF_8));
        assertThat(scan.notes()).singleElement().asString().contains(note);
        assertThat(scan.collect().height())
                .isEqualTo(lines.chars().filter(letter -> letter == '/').count());
    }

    @Test
    void rowsWhoseWidthsMakeUpForEachOtherAreRefused() {
        assertRefused("a,b,c\n1,2,3\n1,2\n1,2,3,4\n", "line 3", "has 2 fields");
        assertRefused("a,b\r\n1,2\r\n1,2,3\r4\r\n", "line 3", "has 3 fields");
        assertRefused("a,b\n1,2\n1\n2\n3,4\n", "line 3", "has 1 field");
    }

    @Test
    void aDoubledQuoteIsFoundAnywhereInALongValue() {
        List<String> values = IntStream.range(0, 300)
                .mapToObj(i -> "x".repeat(29 * i) + '"' + "y".repeat(i % 7 * 100))
                .toList();
        String text = values.stream()
                .map(value -> '"' + value.replace("\"", "\"\"") + "\"\n")
                .collect(Collectors.joining("", "t\n", ""));
        assertThat(DataFrame.parseCsv(text).column("t").toList()).isEqualTo(values);
    }

    @Test
    void aValueThatIsReadTwiceLosesItsQuotesOnce() {
        LazyFrame scan = LazyFrame.scanCsv("n,t\n1,\"a\"\"\"\"b\"\"\"\n2,\"\"\"c\"\n3,\"\"\"\"\n".getBytes(UTF_8));
        assertThat(scan.filter(col("t").ne("\"c"))
                        .filter(col("n").gt(0))
                        .collect()
                        .column("t")
                        .toList())
                .containsExactly("a\"\"b\"", "\"");
    }

    @Test
    void noRowIsDroppedToMakeAGuessFit() {
        assertRefused("name,city\nAnn,Oslo,x\nBob,Lima,y\n", "line 2", "has 3 fields and the table has 2");
        assertRefused("name\nSmith, J\nDoe, K\n", "line 2", "withSeparator");
        assertRefused("Title\na;b\nx;y\n", "line 2", "withSkipRows");
        assertThat(rows("a,b\n1,2\n,\n", DEFAULTS)).containsExactly(row("1", "2"), row(null, null));
        assertThat(LazyFrame.scanCsv("a,b\n1,2\n,\n".getBytes(UTF_8)).notes())
                .singleElement()
                .asString()
                .contains("withSkipEmptyRows");
        assertThat(rows("a\n1\n\r\n2\n", DEFAULTS)).containsExactly(row("1"), row((Object) null), row("2"));
        assertThat(DataFrame.parseCsv("a,b,\n1,2,\n3,4,late\n", DEFAULTS.withSampleRows(1))
                        .column("f2")
                        .toList())
                .containsExactly(null, "late");
    }

    @Test
    void profileCountsTheBlankLines() {
        assertThat(LazyFrame.scanCsv("a,b\r\n\r\n1,2\r\n \r\n".getBytes(UTF_8))
                        .profile()
                        .operators()
                        .getFirst()
                        .description())
                .contains("skipped 2 blank lines");
    }

    @Test
    void optionsCutTheFields() {
        assertThat(rows("a,b\n5\" pipe,\"say \"\"hi\"\"\"\n", DEFAULTS)).containsExactly(row("5\" pipe", "say \"hi\""));
        assertThat(rows("a,b\n'x,''y',\"z\n", DEFAULTS.withQuote('\''))).containsExactly(row("x,'y", "\"z"));
        assertThat(rows("a,b\n\"x,y\"\n", DEFAULTS.withoutQuote())).containsExactly(row("\"x", "y\""));
        assertThat(rows("a,b\n\"x\"\"y\",z\n", DEFAULTS.withDoubleQuote(false))).containsExactly(row("x\"y\"", "z"));
        assertThat(rows("a,b\n x , \" y\" \n", DEFAULTS.withTrim(true))).containsExactly(row("x", " y"));
        assertThat(rows("a,b\n x , y\n", DEFAULTS)).containsExactly(row(" x ", " y"));
        assertThat(rows("a,b\n\"1\"\n2,3,4\n", DEFAULTS.withRaggedRows(true)))
                .containsExactly(row("1", null), row("2", "3"));
        assertThat(rows("a,b\n,\n1,\n , \n", DEFAULTS.withSkipEmptyRows(true))).containsExactly(row("1", null));
        assertThat(rows(
                        "\"odd\n\r\na,b\n\"k\ng\"\n1,2\n",
                        DEFAULTS.withSkipRows(2).withSkipRowsAfterHeader(1)))
                .containsExactly(row("1", "2"));
    }

    @Test
    void optionsNameAndChooseTheColumns() {
        assertThat(DataFrame.parseCsv("1,2\n", DEFAULTS.withHeader(false)))
                .isEqualTo(DataFrame.of(Series.ofLong("f0", 1), Series.ofLong("f1", 2)));
        assertThat(DataFrame.parseCsv("1\n2\n", DEFAULTS.withColumnNames("x")))
                .isEqualTo(DataFrame.of(Series.ofLong("x", 1, 2)));
        assertThat(DataFrame.parseCsv("a\n2\n", DEFAULTS.withColumnNames("x").withHeader(true)))
                .isEqualTo(DataFrame.of(Series.ofLong("x", 2)));
        assertThat(DataFrame.parseCsv("", DEFAULTS.withColumnNames("x")).height())
                .isZero();
        assertThat(DataFrame.parseCsv(",a,a,a_duplicated_0,\"\"\n").schema().names())
                .containsExactly("f0", "a", "a_duplicated_1", "a_duplicated_0", "");
        assertThat(DataFrame.parseCsv(CLEAN, DEFAULTS.withColumns("amount", "id")))
                .isEqualTo(TABLE.select("amount", "id"));
        assertThat(DataFrame.parseCsv(
                        CLEAN,
                        DEFAULTS.withColumns("no").withMissingColumns(true).withType("no", DataType.DATE)))
                .isEqualTo(DataFrame.of(Series.of("no", DataType.DATE, null, null)));
        assertThatThrownBy(() -> DataFrame.parseCsv(CLEAN, DEFAULTS.withColumns("amout")))
                .hasMessageContaining("did you mean \"amount\"?");
        assertThatThrownBy(() -> DataFrame.parseCsv(CLEAN, DEFAULTS.withType("nme", DataType.STRING)))
                .hasMessageContainingAll("withType", "\"name\"");
    }

    @Test
    void senselessOptionsAreRefused() {
        List<Runnable> mistakes = List.of(
                () -> DEFAULTS.withSeparator('\n'),
                () -> DEFAULTS.withQuote('«'),
                () -> DEFAULTS.withDecimalMark('1'),
                () -> DEFAULTS.withSkipRows(-1),
                () -> DEFAULTS.withChunkBytes(0),
                () -> DEFAULTS.withColumns("a", "a"),
                () -> DataFrame.parseCsv(CLEAN, DEFAULTS.withSeparator('"')),
                () -> DataFrame.parseCsv(CLEAN, DEFAULTS.withDecimalMark(',').withThousandsSeparator(',')));
        assertThat(mistakes)
                .allSatisfy(mistake -> assertThatThrownBy(mistake::run).isInstanceOf(InvalidQueryException.class));
        assertThat(DEFAULTS.withSeparator(';'))
                .isEqualTo(DEFAULTS.withSeparator(';'))
                .isNotEqualTo(DEFAULTS)
                .hasToString("CsvOptions{separator=;}");
    }

    @Test
    void damageIsNamedWithItsLine() {
        assertRefused("a,b\r\n\"1\r\n\",2\r\n4,5,6\r\n7\r\n", "line 4", "\"4,5,6\"", "withRaggedRows");
        assertRefused("a,b\n1,2\n3,\"open\n5,6\n", "line 3", "never closed", "withoutQuote");
        assertRefused("a,b\n1,2\n3,\"say \"hi\" now\"\n", "line 3", "must be doubled");
        assertRefused("", "it is empty");
        assertRefused(CLEAN.getBytes(UTF_8), DEFAULTS.withSkipRows(9), "no line is left");
    }

    @Test
    void encodingsAreNamedOrMarkedAndNeverGuessed() {
        byte[] latin = CLEAN.getBytes(StandardCharsets.ISO_8859_1);
        assertRefused(latin, DEFAULTS, "the column \"name\"", "line 3", "withCharset");
        assertRefused(latin, DEFAULTS.withCharset(StandardCharsets.US_ASCII), "the column \"name\"", "line 3");
        assertRefused("größe\n1\n".getBytes(StandardCharsets.ISO_8859_1), DEFAULTS, "line 1", "withCharset");
        assertRefused(CLEAN.getBytes(StandardCharsets.UTF_16LE), DEFAULTS, "UTF-16", "withCharset");
        assertThat(DataFrame.readCsv(latin, DEFAULTS.withCharset(StandardCharsets.ISO_8859_1)))
                .isEqualTo(TABLE);
        assertThat(DataFrame.readCsv(
                                latin, DEFAULTS.withInvalidTextAsBinary(true).withSampleRows(1))
                        .schema()
                        .dtype("name"))
                .isEqualTo(DataType.BINARY);
        String bows = "🏹é".repeat(20_000);
        for (String name : List.of("UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
            assertThat(DataFrame.readCsv(("\uFEFFa\n" + bows).getBytes(Charset.forName(name)))
                            .column("a")
                            .toList())
                    .containsExactly(bows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.csv", "T.CSV", "t.tsv", "t.csv.gz", "t.tsv.zst"})
    void aFileComesBackByItsNameFromAnyProviderOrFromAStream(String name) throws IOException {
        DataFrame many = DataFrame.concat(Collections.nCopies(40, TABLE));
        Path file = folder.resolve(name);
        many.write(file);
        assertThat(DataFrame.read(file)).isEqualTo(many);
        assertThat(DataFrame.readCsv(file, DEFAULTS.withChunkBytes(50).withMemoryMap(true)))
                .isEqualTo(many);
        try (InputStream in = Files.newInputStream(file)) {
            assertThat(DataFrame.readCsv(in)).isEqualTo(many);
            assertThat(in.read()).isEqualTo(-1);
        }
        try (java.nio.file.FileSystem zip =
                FileSystems.newFileSystem(folder.resolve("t.zip"), Map.of("create", true))) {
            many.write(zip.getPath(name));
            assertThat(DataFrame.read(zip.getPath(name))).isEqualTo(many);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.csv.gz", "t.csv.zst"})
    void aPackedFileThatIsCutShortIsAnError(String name) throws IOException {
        Path file = folder.resolve(name);
        DataFrame.of(Series.ofLong("n", new Random(1).longs(12_000).toArray())).write(file);
        byte[] whole = Files.readAllBytes(file);
        for (int kept : new int[] {5, whole.length / 2, whole.length - 100, whole.length - 1}) {
            Files.write(file, Arrays.copyOf(whole, kept));
            assertThatThrownBy(() -> DataFrame.readCsv(file, DEFAULTS.withChunkBytes(999)))
                    .isInstanceOf(FileException.class)
                    .hasMessageContaining(name);
        }
    }

    @Test
    void aScanFollowsItsFile() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "PAR1,b\n1,2\n");
        LazyFrame sum = LazyFrame.scan(file).select(col("b").sum());
        Files.writeString(file, "b;PAR1\n.5;2");
        assertThat(sum.collect().column("b").toList()).containsExactly(0.5);
        Files.writeString(file, "a,c\n1,2\n");
        assertThatThrownBy(sum::collect).hasMessageContainingAll("no column \"b\"", "t.csv", "have changed");
    }

    @Test
    void anAggregateNeedsLessMemoryThanItsFileAndALongRecordDoesCount() {
        QueryOptions tight = QueryOptions.defaults().withThreads(2).withMemoryLimit(2 << 20);
        CsvOptions small = DEFAULTS.withChunkBytes(64 << 10);
        assertThat(LazyFrame.scanCsv(("n,t\n" + ("1," + "x".repeat(77) + "\n").repeat(100_000)).getBytes(UTF_8), small)
                        .select(col("n").sum())
                        .collect(tight)
                        .column("n")
                        .toList())
                .containsExactly(100_000L);
        LazyFrame wide = LazyFrame.scanCsv(("n,t\n1," + "x".repeat(3 << 20)).getBytes(UTF_8), small)
                .select(col("t").str().lenBytes());
        assertThatThrownBy(() -> wide.collect(tight)).isInstanceOf(LimitException.class);
        assertThat(((Number) wide.collect().column("t").get(0)).intValue()).isEqualTo(3 << 20);
    }

    @Test
    void anErrorInAnExpressionNamesTheRowOfTheFile() {
        byte[] text = ("n,m\n" + "1,1\n\n".repeat(500) + Long.MAX_VALUE + ",1\n").getBytes(UTF_8);
        assertThatThrownBy(() -> LazyFrame.scanCsv(text, DEFAULTS.withChunkBytes(100))
                        .select(col("n").add(1))
                        .collect())
                .hasMessageContaining("at row 500 ");
    }

    @Test
    void anInterruptCancels() throws IOException {
        LazyFrame scan = LazyFrame.scanCsv(Files.writeString(folder.resolve("t.csv"), CLEAN));
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(scan::collect).isInstanceOf(QueryCancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(scan.collect()).isEqualTo(TABLE);
    }
}
