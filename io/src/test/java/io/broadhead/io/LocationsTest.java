package io.broadhead.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationsTest {
    @TempDir
    Path folder;

    @Test
    void aStringWithNoSchemeIsALocalPath() {
        for (String local : List.of("a.csv", "c://data/a.csv", "at 12:30.csv", "a%20b", "logs/s3://a", "jar:1.csv")) {
            assertThat(Locations.path(local)).isEqualTo(Path.of(local));
        }
    }

    @Test
    void aUriMayHoldEscapesSpacesAndWildcards() {
        assertThat(Locations.path("file:///data/a%20b c/100%/{x,y}[0-9]*.csv"))
                .isEqualTo(Path.of("/data/a b c/100%/{x,y}[0-9]*.csv"));
        assertThat(Locations.path("file:/data/a.csv")).isEqualTo(Path.of("/data/a.csv"));
    }

    @Test
    void aUriReachesAnyOpenFileSystem() throws IOException {
        String archive = "jar:" + folder.resolve("t.zip").toUri();
        Table table = Tables.of(DataType.INT32, 1, 2);
        try (FileSystem _ = FileSystems.newFileSystem(URI.create(archive), Map.of("create", "true"))) {
            DataFiles.write(table, Locations.path(archive + "!/a.parquet"));

            Tables.assertSame(Tables.read(Locations.path(archive + "!/*.parquet")), table);
        }
        assertThatThrownBy(() -> Locations.path(archive + "!/a.parquet"))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("FileSystems.newFileSystem");
    }

    @Test
    void aSchemeWithNoProviderNamesOneToAddAndKeepsSecretsOut() {
        assertThatThrownBy(() -> Locations.path("s3://key:secret@bucket.invalid/a.parquet"))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("\"s3\"", "aws-java-nio-spi-for-s3")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> Locations.path("tape://drive/a.parquet"))
                .isInstanceOf(FileException.class)
                .hasMessageEndingWith("no java.nio.file provider serves it; add one to the class path");
    }
}
