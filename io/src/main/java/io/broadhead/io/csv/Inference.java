package io.broadhead.io.csv;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.io.csv.Classifier.Trait;
import io.broadhead.io.text.TextInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The columns that the options and the evidence so far give a text. It is immutable.
final class Inference {
    private static final long SAMPLE_BYTES = 1 << 20;

    /// The excerpt of a number with groups, a currency, a percent sign or an accountant's minus.
    private static final Pattern DRESSED_NUMBER = Pattern.compile(
            "\"(?=.*(?:[\\p{Sc}%)]|-\"|\\d,\\d{3}\\D))[-(]?\\p{Sc}?\\h?-?\\d[\\d.,]*+\\h?[-\\p{Sc}%)]?\"");

    private final CsvSettings settings;
    private final CsvLayout layout;
    private final Spelling spelling;
    private final double rowBytes;
    private final List<Evidence> evidence;
    /// The fields whose evidence is of all their values.
    private final Set<Integer> surveyed;

    private final boolean comma;
    private final Map<String, CsvColumn> columns = new LinkedHashMap<>();
    private final @Nullable CsvColumn spare;
    private final Schema schema;

    private Inference(
            CsvSettings settings, CsvLayout layout, double rowBytes, List<Evidence> evidence, Set<Integer> surveyed) {
        this.settings = settings;
        this.layout = layout;
        this.spelling = new Spelling(settings);
        this.rowBytes = rowBytes;
        this.evidence = evidence;
        this.surveyed = surveyed;
        this.comma = spelling.mark == 0
                && layout.dialect().separator() != ','
                && numbersShow(Trait.DECIMAL_COMMA)
                && !numbersShow(Trait.DECIMAL_POINT);

        Map<String, Integer> fields = new LinkedHashMap<>();
        layout.names().forEach(name -> fields.put(name, fields.size()));
        List<String> chosen = settings.get(CsvSetting.COLUMNS);
        checkKnown(settings.get(CsvSetting.MISSING_COLUMNS) ? List.of() : chosen, "withColumns", fields.keySet());
        checkKnown(
                settings.get(CsvSetting.TYPES).keySet().stream()
                        .filter(name -> !chosen.contains(name))
                        .toList(),
                "withType",
                fields.keySet());
        (chosen.isEmpty() ? layout.names() : chosen)
                .forEach(name -> columns.put(name, column(name, fields.getOrDefault(name, -1))));
        String last = layout.names().getLast();
        boolean unused = layout.spare()
                && chosen.isEmpty()
                && !settings.get(CsvSetting.TYPES).containsKey(last)
                && evidence.getLast().type(comma, DateOrder.UNKNOWN).equals(DataType.NULL);
        if (unused) {
            columns.remove(last);
        }
        int field = layout.names().size() - 1;
        this.spare = unused
                ? new CsvColumn(
                        last,
                        field,
                        DataType.NULL,
                        true,
                        !surveyed.contains(field),
                        true,
                        (byte) '.',
                        DateOrder.UNKNOWN)
                : null;
        this.schema = Schema.of(
                List.copyOf(columns.keySet()),
                columns.values().stream().map(CsvColumn::type).toList());
    }

    static Inference fromSample(TextInput input, CsvSettings settings) {
        return fromSample(LayoutFinder.find(input, settings), settings);
    }

    private static Inference fromSample(CsvLayout layout, CsvSettings settings) {
        Survey.Sample sample = Survey.sample(
                layout,
                new Spelling(settings),
                settings.get(CsvSetting.SAMPLE_ROWS),
                settings.has(CsvSetting.SAMPLE_ROWS) ? Long.MAX_VALUE : SAMPLE_BYTES);
        Set<Integer> surveyed = IntStream.range(
                        0, sample.whole() ? layout.names().size() : 0)
                .boxed()
                .collect(Collectors.toSet());
        CsvLayout noted = sample.hasEmptyRows()
                ? layout.noting("rows of bare separators are read as nulls; withSkipEmptyRows drops them")
                : layout;
        return new Inference(settings, noted, sample.rowBytes(), sample.evidence(), surveyed).withGrouping();
    }

    /// What follows once these columns have been read in full. One pass so settles all that a query reads.
    Inference afterSurvey(List<CsvColumn> read, Context context) {
        List<Integer> fields = read.stream()
                .filter(CsvColumn::open)
                .map(CsvColumn::field)
                .filter(field -> !surveyed.contains(field))
                .toList();
        if (fields.isEmpty()) {
            return this;
        }
        List<Evidence> found = Survey.all(layout, spelling, fields, settings.get(CsvSetting.CHUNK_BYTES), context);
        List<Evidence> all = new ArrayList<>(evidence);
        IntStream.range(0, fields.size()).forEach(i -> all.set(fields.get(i), found.get(i)));
        return new Inference(
                        settings,
                        layout,
                        rowBytes,
                        all,
                        Stream.concat(surveyed.stream(), fields.stream()).collect(Collectors.toSet()))
                .withGrouping();
    }

    /// Starts anew if the numbers show one way to separate thousands, and neither they nor the options deny it.
    private Inference withGrouping() {
        int shown = evidence.stream().mapToInt(Evidence::groupings).reduce(0, (a, b) -> a | b);
        if (Integer.bitCount(shown) != 1
                || settings.has(CsvSetting.THOUSANDS_SEPARATOR)
                || !settings.get(CsvSetting.INFERENCE)) {
            return this;
        }
        Grouping grouping = Grouping.ALL.get(Integer.numberOfTrailingZeros(shown));
        if ((spelling.mark != 0 && spelling.mark != grouping.mark())
                || numbersShow(grouping.mark() == '.' ? Trait.DECIMAL_COMMA : Trait.DECIMAL_POINT)) {
            return this;
        }
        return fromSample(
                layout.noting("numbers are written like "
                        + Quoting.quote("1" + grouping.separator() + "234" + grouping.mark() + "5")),
                grouping.applyTo(settings));
    }

    private boolean numbersShow(Trait trait) {
        return evidence.stream().anyMatch(column -> column.shows(trait) && column.isMostlyTyped());
    }

    private void checkKnown(List<String> names, String option, Set<String> known) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw new InvalidQueryException(option + " names a column that "
                        + layout.input().name() + " lacks: " + Suggestions.unknown("column", name, known));
            }
        }
    }

    private CsvColumn column(String name, int field) {
        Evidence seen = field < 0 ? new Evidence() : evidence.get(field);
        DataType given = settings.get(CsvSetting.TYPES)
                .getOrDefault(name, settings.get(CsvSetting.INFERENCE) ? null : DataType.STRING);
        DateOrder told = settings.has(CsvSetting.DAY_FIRST)
                ? DateOrder.of(settings.get(CsvSetting.DAY_FIRST))
                : DateOrder.UNKNOWN;
        DataType type = given == null ? seen.type(comma, told) : given;
        DateOrder order = told == DateOrder.UNKNOWN ? seen.order() : told;
        boolean mayChange = given == null
                ? !type.equals(DataType.STRING) || seen.isSilent() || spelling.allowsBinary
                : order == DateOrder.UNKNOWN
                        && (type.decoded() instanceof DataType.Days || type.decoded() instanceof DataType.Timestamp);
        boolean open = mayChange && field >= 0 && !surveyed.contains(field);
        byte mark = spelling.mark != 0 ? spelling.mark : (byte) (comma ? ',' : '.');
        return new CsvColumn(
                name, field, type, given == null, open, given == null && open && seen.isSilent(), mark, order);
    }

    CsvLayout layout() {
        return layout;
    }

    Spelling spelling() {
        return spelling;
    }

    Schema schema() {
        return schema;
    }

    CsvColumn column(String name) {
        return requireNonNull(columns.get(name));
    }

    /// The last field, if it has neither a name nor, so far, a value. It is no column, but must be watched.
    @Nullable
    CsvColumn spare() {
        return spare;
    }

    double rowBytes() {
        return rowBytes;
    }

    /// What was detected or skipped, and why a column that looks like another type is text.
    List<String> notes() {
        List<String> notes = new ArrayList<>(layout.notes());
        if (spare != null) {
            notes.add("each row ends with a separator");
        }
        if (comma) {
            notes.add("numbers have a decimal comma");
        }
        columns.values().stream()
                .filter(column -> column.inferred() && column.field() >= 0)
                .forEach(column -> note(column, evidence.get(column.field()))
                        .ifPresent(note -> notes.add("the column " + Quoting.quote(column.name()) + " " + note)));
        return notes;
    }

    private Optional<String> note(CsvColumn column, Evidence seen) {
        if (!column.type().equals(DataType.STRING)) {
            return Optional.of(seen.order())
                    .filter(order -> order != DateOrder.UNKNOWN && !settings.has(CsvSetting.DAY_FIRST))
                    .map(order -> "has the " + (order == DateOrder.DAY_FIRST ? "day" : "month") + " first");
        }
        if (seen.oddity() instanceof Evidence.Oddity odd) {
            return noteOn(odd, seen.isMostlyTyped());
        }
        if (!seen.isMostlyTyped()) {
            return Optional.empty();
        }
        return Optional.of(
                seen.type(!comma, DateOrder.UNKNOWN).equals(DataType.STRING)
                        ? "is text, since no other type holds all its values"
                        : "is text, since the marks in its numbers are in doubt; see withDecimalMark and withThousandsSeparator");
    }

    private static Optional<String> noteOn(Evidence.Oddity odd, boolean mostlyTyped) {
        String note = "is text, since row " + odd.row() + " holds " + odd.excerpt();
        if (DRESSED_NUMBER.matcher(odd.excerpt()).matches()) {
            return Optional.of(
                    note + "; see withThousandsSeparator, or take off what surrounds its digits and cast it");
        }
        String advice = odd.row() == 0
                ? "; if that row is a part of the header, see withSkipRows and withSkipRowsAfterHeader"
                : "";
        return mostlyTyped ? Optional.of(note + advice) : Optional.empty();
    }
}
