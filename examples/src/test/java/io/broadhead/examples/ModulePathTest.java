package io.broadhead.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A missing export or `requires` shows only on the module path.
class ModulePathTest {
    private static final String PROGRAM = """
            package app;

            import io.broadhead.*;
            import io.broadhead.expr.*;
            import static io.broadhead.expr.Exprs.*;

            public class Main {
                public static void main(String[] arguments) {
                    DataFrame rows = DataFrame.of(Series.ofString("k", "a", "b", "a"), Series.ofLong("v", 1, 2, 3));
                    rows.write("rows.parquet");
                    rows.write("rows.arrows");
                    for (String file : new String[] {"rows.parquet", "rows.arrows"}) {
                        LazyFrame query = LazyFrame.scan(file)
                                .filter(col("v").gt(lit(1).sub(1)))
                                .groupBy("k")
                                .agg(col("v").mul(10).sum().cast(DataType.STRING))
                                .sort(desc("v"));
                        System.out.println(LazyFrame.fromJson(query.toJson(), query.sources()).collect().rows());
                        System.out.println(query.kernelSources(Device.METAL).isEmpty());
                    }
                }
            }
            """;

    @Test
    void aModuleThatRequiresBroadheadCompilesWithoutWarningsAndRuns(@TempDir Path folder) throws Exception {
        String modules = Files.readString(Path.of("target", "class-path.txt"));
        Path descriptor =
                Files.writeString(folder.resolve("module-info.java"), "module app { requires io.broadhead; }");
        Path main =
                Files.writeString(Files.createDirectory(folder.resolve("app")).resolve("Main.java"), PROGRAM);
        Path classes = folder.resolve("classes");
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-p",
                        modules,
                        "-d",
                        classes.toString(),
                        descriptor.toString(),
                        main.toString());
        assertThat(messages.toString(UTF_8)).isEmpty();

        Launch app = Launch.java(
                folder,
                List.of("--add-modules=jdk.incubator.vector"),
                "-p",
                modules + File.pathSeparator + classes,
                "-m",
                "app/app.Main");
        assertThat(app.out()).as(app.err()).isEqualTo("[{k=a, v=40}, {k=b, v=20}]\nfalse\n".repeat(2));
    }
}
