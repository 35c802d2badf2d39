package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.nested.Rewraps;
import io.broadhead.engine.nested.StoredLists;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.ElementTerm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Gives a function of whole stored lists or structs with no pipeline: from their own buffers, by one pass over their
/// spans, or by a [Sweep] of their elements under the same spans.
///
/// Where a row fails it gives nothing, and a pipeline words the error.
public final class NestedShortcuts {
    private static final String ELEMENT = "element";

    private NestedShortcuts() {}

    public static Optional<Column> find(Table input, Term term, Context context) {
        if (!Shortcuts.hasEnoughRows(input) || !(term instanceof Term.Apply call) || !Lowering.isOpaque(term)) {
            return Optional.empty();
        }
        if (Layout.of(call.arguments().getFirst().type()) != Layout.LIST) {
            return Rewraps.find(input, term);
        }
        return Rewraps.find(input, term)
                .or(() -> Rewraps.find(input, call.arguments().getFirst())
                        .flatMap(lists -> ofLists(lists, call, context)));
    }

    private static Optional<Column> ofLists(Column lists, Term.Apply call, Context context) {
        if (call.function().body() instanceof ElementTerm work
                && work.keep() == null
                && work.input().size() == 1) {
            return sweep(lists, work.input(), work.value(), call.type(), context);
        }
        if (Casts.isCast(call.function()) && call.type() instanceof DataType.ListOf) {
            Schema element = Schema.of(List.of(ELEMENT), Layout.children(lists.type()));
            return sweep(lists, element, Casts.ofPart(call, 0, ELEMENT), call.type(), context);
        }
        return StoredLists.find(lists, call, TableSource.morselRows(), context);
    }

    /// The elements that no list uses are computed too, so most must be in use.
    private static Optional<Column> sweep(Column lists, Schema schema, Term term, DataType type, Context context) {
        List<Chunk> stored =
                lists.chunks().stream().map(Chunk::elements).distinct().toList();
        Column elements = new Column(schema.dtypes().getFirst(), stored);
        Table table = new Table(schema, List.of(elements), elements.length());
        if (term.columns().isEmpty()
                || !Sweep.suits(table, term)
                || !NestedColumns.haveAtLeast(lists.chunks(), elements.length() / 2)) {
            return Optional.empty();
        }
        return Sweep.run(table, List.of(term), context).map(swept -> {
            Chunk all = swept.getFirst().chunks().getFirst();
            Map<Chunk, Chunk> replaced = new HashMap<>();
            int start = 0;
            for (Chunk part : stored) {
                replaced.put(part, all.slice(start, part.length()));
                start += part.length();
            }
            return new Column(
                    type,
                    lists.chunks().stream()
                            .map(chunk -> chunk.withElements(requireNonNull(replaced.get(chunk.elements()))))
                            .toList());
        });
    }
}
