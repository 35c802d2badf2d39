package io.broadhead.expr.grammar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads a type, as its `toString()` writes it.
final class TypeReader {
    /// The types that a literal may have for its head, as in `(i32 7)`. Others follow `lit`.
    private static final List<DataType> HEADS = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.INT16,
            DataType.INT32,
            DataType.INT64,
            DataType.UINT8,
            DataType.UINT16,
            DataType.UINT32,
            DataType.UINT64,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.STRING,
            DataType.DATE);

    private static final Map<String, DataType> NAMED = Stream.of(
                    HEADS, List.of(DataType.NULL, DataType.BINARY, DataType.INTERVAL), List.of(Refined.Named.values()))
            .<DataType>flatMap(List::stream)
            .collect(Collectors.toMap(DataType::toString, type -> type, (a, _) -> a, LinkedHashMap::new));

    /// Each nested type may stand in an extension of runs of an extension, and a leaf in a dictionary too.
    private static final int MOST_DEPTH = 4 * DataType.Nested.MAX_DEPTH + 5;

    private final Tokens tokens;
    private final Literals literals;
    private int depth;

    TypeReader(Tokens tokens, Literals literals) {
        this.tokens = tokens;
        this.literals = literals;
    }

    static boolean headsLiteral(DataType type) {
        return HEADS.contains(type) || type instanceof DataType.Decimal || type instanceof DataType.Timestamp;
    }

    /// The type that a literal's head names, having read its parameters, or null if it names none.
    @Nullable
    DataType ofLiteral(String head) {
        if (head.equals("decimal") || head.equals("timestamp")) {
            return withParameters(head);
        }
        return NAMED.get(head) instanceof DataType type && headsLiteral(type) ? type : null;
    }

    DataType type() {
        boolean parenthesized = tokens.at('(');
        if (parenthesized) {
            tokens.expect('(');
        }
        int start = tokens.position();
        if (++depth > MOST_DEPTH) {
            throw tokens.error(start, "lists and structs may nest " + DataType.Nested.MAX_DEPTH + " deep");
        }
        String name = tokens.word("a type");
        DataType type = parenthesized ? withParameters(name) : NAMED.get(name);
        if (type == null) {
            throw tokens.error(start, Suggestions.unknown("type", name, NAMED.keySet()));
        }
        if (parenthesized) {
            tokens.expect(')');
        }
        depth--;
        return type;
    }

    private @Nullable DataType withParameters(String name) {
        return tokens.blaming(tokens.position(), () -> switch (name) {
            case "decimal" -> DataType.decimal(precision(), scale());
            case "decimal32" -> DataType.decimal32(precision(), scale());
            case "decimal64" -> DataType.decimal64(precision(), scale());
            case "decimal256" -> DataType.decimal256(precision(), scale());
            case "timestamp" -> new DataType.Timestamp(unit(), tokens.at('"') ? tokens.string("a zone") : null);
            case "time" -> DataType.time(unit());
            case "duration" -> DataType.duration(unit());
            case "fixed_binary" -> DataType.fixedBinary(literals.count("a width"));
            case "enum" -> categories();
            case "list" -> DataType.list(type());
            case "large_list" -> DataType.largeList(type());
            case "list_view" -> DataType.listView(type());
            case "large_list_view" -> DataType.largeListView(type());
            case "fixed_list" -> DataType.fixedList(type(), literals.count("a size"));
            case "map" -> DataType.map(type(), type());
            case "struct" -> DataType.struct(fields(() -> {}));
            case "sparse_union" -> union(false);
            case "dense_union" -> union(true);
            case "dictionary" -> DataType.dictionary(type(), tokens.at(')') ? DataType.INT32 : type());
            case "run_end" -> DataType.runEnds(type(), type());
            case "extension" -> new Refined.Extension(tokens.string("a name"), metadata(), type());
            default -> null;
        });
    }

    private int precision() {
        return literals.count("a precision");
    }

    private int scale() {
        return literals.count("a scale");
    }

    private TimeUnit unit() {
        for (TimeUnit unit : TimeUnit.values()) {
            if (tokens.accepts(unit.symbol())) {
                return unit;
            }
        }
        throw tokens.unexpected("a unit: s, ms, us or ns");
    }

    private DataType categories() {
        List<String> names = new ArrayList<>();
        while (!tokens.at(')')) {
            names.add(tokens.string("a category"));
        }
        return DataType.enumOf(names);
    }

    private Schema fields(Runnable afterName) {
        List<String> names = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        while (!tokens.at(')')) {
            names.add(tokens.string("a field's name"));
            afterName.run();
            types.add(type());
        }
        return Schema.of(names, types);
    }

    private DataType union(boolean dense) {
        List<Integer> codes = new ArrayList<>();
        return new DataType.UnionOf(fields(() -> codes.add(literals.count("a type code"))), codes, dense);
    }

    private ByteString metadata() {
        return tokens.at('"') ? ByteString.of(tokens.string("metadata").getBytes(UTF_8)) : literals.bytes();
    }
}
