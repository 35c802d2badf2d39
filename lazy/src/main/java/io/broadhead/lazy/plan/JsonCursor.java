package io.broadhead.lazy.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.broadhead.expr.Expr;
import io.broadhead.expr.GrammarException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.grammar.Suggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/// A place in a JSON document. Each accessor checks the shape that it expects, and its error gives the path.
record JsonCursor(JsonNode node, String path) {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    static JsonCursor parse(String json) {
        try {
            return new JsonCursor(MAPPER.readTree(json), "$");
        } catch (JsonProcessingException e) {
            String where = e.getLocation() == null
                    ? ""
                    : " (line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr() + ")";
            throw new GrammarException("plan JSON is malformed: " + e.getOriginalMessage() + where);
        }
    }

    GrammarException error(String problem) {
        return new GrammarException("plan JSON at " + path + ": " + problem);
    }

    private JsonNode expect(boolean matches, String expected) {
        if (!matches) {
            throw error("expected " + expected);
        }
        return node;
    }

    Optional<JsonCursor> find(String field) {
        return Optional.ofNullable(expect(node.isObject(), "an object").get(field))
                .filter(value -> !value.isNull())
                .map(value -> new JsonCursor(value, path + "." + field));
    }

    JsonCursor get(String field) {
        return find(field).orElseThrow(() -> error("the field " + Quoting.quote(field) + " is missing"));
    }

    /// Refuses other fields, since a misspelled option would otherwise silently take its default.
    void allowOnly(List<String> fields) {
        expect(node.isObject(), "an object").properties().forEach(field -> {
            if (!fields.contains(field.getKey())) {
                throw error(Suggestions.unknown("field", field.getKey(), fields));
            }
        });
    }

    List<JsonCursor> elements() {
        return IntStream.range(0, expect(node.isArray(), "an array").size())
                .mapToObj(i -> new JsonCursor(node.get(i), path + "[" + i + "]"))
                .toList();
    }

    List<JsonCursor> tuple(int fewest, int most, String shape) {
        var _ = expect(node.isArray() && node.size() >= fewest && node.size() <= most, shape);
        return elements();
    }

    String text() {
        return expect(node.isTextual(), "a string").textValue();
    }

    String oneOf(String kind, List<String> choices) {
        if (!choices.contains(text())) {
            throw error(Suggestions.unknown(kind, text(), choices));
        }
        return text();
    }

    /// The constant of an enum that is spelled so.
    <E extends Enum<E>> E constant(String kind, E[] constants) {
        List<String> spellings =
                Arrays.stream(constants).map(JsonCursor::spelling).toList();
        return constants[spellings.indexOf(oneOf(kind, spellings))];
    }

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    boolean flag() {
        return expect(node.isBoolean(), "true or false").booleanValue();
    }

    long integer() {
        return expect(node.isIntegralNumber() && node.canConvertToLong(), "an integer of 64 bits")
                .longValue();
    }

    long count(long most) {
        boolean fits =
                node.isIntegralNumber() && node.canConvertToLong() && node.longValue() >= 0 && node.longValue() <= most;
        return expect(fits, "an integer from 0 to " + most).longValue();
    }

    Expr expr() {
        String text = text();
        try {
            return Expr.parse(text);
        } catch (GrammarException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }
}
