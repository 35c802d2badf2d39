package io.broadhead.gpu;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Stage;
import java.util.List;
import java.util.stream.Stream;

/// A stage over the columns of [Tables#mixed]. Together these reach every kernel and every layout.
record Scenario(String name, Stage stage) {
    static List<Scenario> all() {
        Table table = Tables.mixed(0);
        Stages stages = new Stages(table);
        String[] everyColumn =
                table.schema().names().stream().map(name -> "$" + name).toArray(String[]::new);
        List<String> some = List.of("(gt $quarters (int -100))", "(ne $key (int 3))");
        String[] measures = {"$i8", "$i64", "$u64", "$bool", "$quarters", "$price", "$wide", "$str", "$codes", "$date"};
        return List.of(
                new Scenario("a filter that keeps every column", stages.project(some, everyColumn)),
                new Scenario(
                        "a filter that keeps no row",
                        stages.project(List.of("(gt $key (int 9))"), "$str", "(not $bool)")),
                new Scenario("a filter with no outputs", stages.project(some)),
                new Scenario(
                        "every column decoded",
                        stages.project(
                                List.of(),
                                Stream.of(everyColumn)
                                        .map(column -> "(if_else $bool " + column + " " + column + ")")
                                        .toArray(String[]::new))),
                new Scenario(
                        "literals alone",
                        stages.project(
                                List.of(),
                                "(i8 -1)",
                                "(null str)",
                                "(str \"\")",
                                "(str \"longer than any view holds\")",
                                "(bool true)",
                                "(f32 nan)")),
                new Scenario(
                        "integers",
                        stages.project(
                                List.of(),
                                "$key",
                                "(add $i8 $i8)",
                                "(mul $i64 $u32)",
                                "(sub $u16 (int 9))",
                                "(div $i32 $i8)",
                                "(div $u64 $u8)",
                                "(shl $i16 (int 3))",
                                "(shr $i64 $i8)",
                                "(bit_not $u32)",
                                "(abs $i32)",
                                "(lt $u64 $i64)",
                                "(is_in $coded_i16 (int -3) (int 2))")),
                new Scenario(
                        "floats",
                        stages.project(
                                List.of(),
                                "(add (mul $f64 $f64) $quarters)",
                                "(div $f32 (float 3.0))",
                                "(mul $f32 $f32)",
                                "(sqrt $f64)",
                                "(sqrt $f32)",
                                "(round $f64)",
                                "(le $f32 $f64)",
                                "(is_nan $f32)",
                                "(signbit $quarters)",
                                "(div $quarters $i64)")),
                new Scenario(
                        "functions that read tables",
                        stages.project(
                                List.of(),
                                "(exp $f64)",
                                "(ln $f32)",
                                "(power $f64 $quarters)",
                                "(tan $f64)",
                                "(atan2 $f64 $quarters)",
                                "(round_binary $quarters (int 25) (round_mode half_to_odd))")),
                new Scenario(
                        "decimals and dates",
                        stages.project(
                                some,
                                "(mul_checked $price $price)",
                                "(add_checked $wide $price)",
                                "(lt $wide $price)",
                                "(cast $wide f64)",
                                "(lt $date (date 1970-01-01))")),
                new Scenario(
                        "nulls",
                        stages.project(
                                List.of(),
                                "(and_kleene $bool (gt $key (int 1)))",
                                "(or $bool (is_null $str))",
                                "(coalesce $i8 $i16 (int 7))",
                                "(fill_null $f64 (float -0.0))",
                                "(is_valid $no_codes)")),
                new Scenario(
                        "strings",
                        stages.project(
                                List.of("(not (str_eq $partly_coded \"ab\"))"),
                                "(starts_with $str \"a string\")",
                                "(contains $codes \"öß\")",
                                "(lt $str $codes)",
                                "(if_else $bool $str $codes)",
                                "(coalesce $no_codes $str (str \"a literal past twelve bytes\"))",
                                "(cast $bool str)",
                                "(cast $str (dictionary str))")),
                new Scenario(
                        "writers",
                        stages.project(
                                List.of("(not (starts_with (utf8_upper $str) \"AB\"))", "(ne $key (int 3))"),
                                "(utf8_lpad (utf8_title $codes) (int 20))",
                                "(if_else $bool (cast $wide str) $str)",
                                "(lt (mul (cast $wide (decimal256 50 10)) $price) $wide)")),
                new Scenario(
                        "a failure on rows that were filtered out",
                        stages.project(
                                List.of("(is_in $str (str \"42\") (str \"-7\"))", "(gt (cast $str i8) (int 0))"),
                                "(cast $str u8)")),
                new Scenario("whole aggregates", stages.group(some, List.of(), measures)),
                new Scenario("a count alone", stages.group(List.of(), List.of())),
                new Scenario("groups by an integer", stages.group(some, List.of("$key"), measures)),
                new Scenario("groups by a dictionary", stages.group(List.of(), List.of("$codes"), "$quarters", "$i32")),
                new Scenario(
                        "groups by strings",
                        stages.group(some, List.of("$partly_coded", "(fill_null $str (str \"\"))"), "$u8")),
                new Scenario(
                        "groups by floats", stages.group(List.of(), List.of("(mul $f32 (float 0.0))", "$f64"), "$i16")),
                new Scenario(
                        "groups by several keys",
                        stages.group(List.of(), List.of("$bool", "$coded_i16", "$wide", "$no_codes"), "$f32")));
    }

    @Override
    public String toString() {
        return name;
    }
}
