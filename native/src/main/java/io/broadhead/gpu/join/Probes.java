package io.broadhead.gpu.join;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.device.Stage;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The rows of joins and projections, as terms of the rows that probe the lowest join. A kernel that computes the terms
/// does the joins, and no pair is stored. Every join must have one candidate for each probing row at most.
///
/// @param conditions which probing rows give a row
/// @param columns the term for each of its columns
record Probes(List<Term> conditions, Map<String, Term> columns) {
    /// A term holds a copy of each column's term that it reads, so they can grow exponentially.
    private static final int MOST_NODES = 2000;

    private static final Term NO_ROW = new Term.Constant(Scalar.of(DataType.INT32, null));

    static Probes of(Schema probing) {
        return new Probes(
                List.of(), Output.all(probing).stream().collect(Collectors.toMap(Output::name, Output::term)));
    }

    /// A term of these rows, as one of the probing rows.
    ///
    /// @throws UnsupportedStageException if it is too large
    Term inline(Term term) {
        Term inlined = term.rewrite(
                node -> node instanceof Term.Column column ? requireNonNull(columns.get(column.name())) : node);
        int[] nodes = {0};
        inlined.walk(_ -> {
            if (++nodes[0] > MOST_NODES) {
                throw new UnsupportedStageException("a term has more than " + MOST_NODES + " parts");
            }
        });
        return inlined;
    }

    Probes where(List<Term> more) {
        return passing(more.stream().map(this::inline).toList());
    }

    Probes through(Stage.Projection stage) {
        Map<String, Term> outputs = new LinkedHashMap<>();
        stage.outputs().forEach(output -> outputs.put(output.name(), inline(output.term())));
        return new Probes(where(stage.conditions()).using(outputs.values()).conditions, outputs);
    }

    Probes through(Sides sides, KeyJoin.Held held) {
        JoinStep step = sides.step();
        List<Term> keys = sides.probingKeys().stream().map(this::inline).toList();
        Term candidate = new HeldLookup.RowWithKeys(held.index()).of(keys);
        Probes pairs = beside(held.table(), candidate);
        Term found = Catalog.call("is_valid", candidate);
        if (!sides.keepsUnmatchedProbes()) {
            return pairs.passing(List.of(found)).where(step.conditions());
        }
        Term match = candidate;
        if (!step.conditions().isEmpty()) {
            for (Term condition : step.conditions().reversed()) {
                match = Catalog.call("case_when", pairs.inline(condition), match, NO_ROW);
            }
            match = Catalog.call("case_when", found, match, NO_ROW);
        }
        return step.kind() == JoinStep.Kind.ANTI
                ? passing(List.of(Catalog.call("is_null", match)))
                : using(List.of(match)).beside(held.table(), match);
    }

    private Probes beside(DeviceTable held, Term row) {
        Map<String, Term> all = new HashMap<>(columns);
        for (String name : held.schema().names()) {
            all.put(name, new HeldLookup.ValueInRow(held, name).of(row));
        }
        return new Probes(conditions, all);
    }

    private Probes passing(List<Term> inlined) {
        return new Probes(Stream.concat(conditions.stream(), inlined.stream()).toList(), columns);
    }

    /// Has every row compute those of the terms that can fail, since the CPU raises even if no later step reads them.
    private Probes using(Collection<Term> inlined) {
        return passing(inlined.stream()
                .filter(Term::canFail)
                .map(term -> Catalog.call("or", Catalog.call("is_valid", term), Catalog.call("is_null", term)))
                .filter(used -> !conditions.contains(used))
                .toList());
    }
}
