package io.broadhead.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.benchmarks.data.Folder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbFilesTest {
    private static final String EVERY_TYPE = """
            CREATE TABLE original AS
            SELECT n % 3 = 0 AS flag, (n % 100 - 50)::TINYINT AS i8, (n % 999)::SMALLINT AS i16, (n * 7919 % 100003)::INTEGER AS i32,
                   n * -3 AS i64, (n % 256)::UTINYINT AS u8, (n % 65536)::USMALLINT AS u16, (4294967295 - n)::UINTEGER AS u32,
                   hash(n) AS u64, (n / 7)::FLOAT AS f32, n / 7 AS f64, 'é' || n AS plain, 'k' || n % 5 AS repeated,
                   DATE '1969-01-01' + (n % 900)::INTEGER AS day, make_timestamp(n * 1000003) AS moment,
                   make_timestamp(n * 1000003)::TIMESTAMPTZ AS instant, make_timestamp_ns(n) AS nanos,
                   (n / -7)::DECIMAL(9, 2) AS small, (n / 7)::DECIMAL(15, 2) AS money, (n * -1e20 / 7)::DECIMAL(38, 5) AS wide,
                   TIME '00:00' + to_microseconds(n * 500009) AS clock, encode('é' || n) AS bytes, md5(n::VARCHAR)::UUID AS id,
                   to_months((n % 30)::INTEGER) + to_days((n % 9)::INTEGER) + to_seconds(n) AS span, range(n % 4) AS numbers,
                   CASE WHEN n % 7 > 0 THEN {'a': nullif(n % 3, 0), 'b': [[], NULL, ['k' || n % 9, NULL]]} END AS record,
                   MAP {'x': [n], concat('y', n % 2): NULL} AS pairs
            FROM (SELECT CASE WHEN range % 11 > 0 THEN range END AS n FROM range(140000))
            """;

    @ParameterizedTest
    @ValueSource(strings = {"V1", "V2"})
    void whatDuckDbWritesComesBackToItUnchanged(String version, @TempDir Path folder) throws SQLException {
        Path theirs = folder.resolve("theirs.parquet");
        Path ours = folder.resolve("ours.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(EVERY_TYPE);
            statement.execute("COPY original TO %s (PARQUET_VERSION %s)".formatted(Folder.quote(theirs), version));
            DataFrame.read(theirs).write(ours);
            statement.execute("CREATE TABLE returned AS FROM " + Folder.quote(ours));

            assertThat(count(statement, "FROM returned")).isEqualTo(140_000);
            assertThat(count(statement, "FROM original EXCEPT ALL FROM returned"))
                    .isZero();
            assertThat(count(statement, "FROM (DESCRIBE original) EXCEPT FROM (DESCRIBE returned)"))
                    .isZero();
        }
    }

    private static long count(Statement statement, String query) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT count(*) FROM (" + query + ")")) {
            assertThat(result.next()).isTrue();
            return result.getLong(1);
        }
    }
}
