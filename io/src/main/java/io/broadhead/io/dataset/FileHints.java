package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.optimizer.FoldConstants;
import io.broadhead.lazy.scan.ColumnStatistics;
import io.broadhead.lazy.scan.Pruning;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Restates the conditions on a dataset for each of its files, with the values that its path gives filled in.
final class FileHints {
    private final Dataset dataset;
    private final List<Term> conditions;

    /// The columns that the conditions take from paths.
    private final List<String> keys;

    /// The conditions for each combination of those columns' values, since many files may share one.
    private final Map<List<Scalar>, List<Term>> filled = new ConcurrentHashMap<>();

    FileHints(Dataset dataset, List<Term> conditions) {
        this.dataset = dataset;
        this.conditions = conditions;
        this.keys = conditions.stream()
                .flatMap(condition -> condition.columns().stream())
                .distinct()
                .filter(name -> dataset.pathColumn(name) != null)
                .toList();
    }

    boolean hasConditions() {
        return !conditions.isEmpty();
    }

    /// Whether the file's path leaves a chance that one of its rows passes.
    boolean mayPass(int file) {
        return Pruning.mayPass(withPathOf(file), _ -> ColumnStatistics.UNKNOWN);
    }

    /// The conditions that can be put in terms of the columns that a file stores.
    List<Term> inTermsOf(int file, Schema own) {
        return withPathOf(file).stream()
                .filter(condition -> !condition.columns().isEmpty()
                        && condition.columns().stream().allMatch(name -> keepsOrder(own, name)))
                .map(condition -> condition.rewrite(term -> term instanceof Term.Column(String name, DataType type)
                                && !own.dtype(name).equals(type)
                        ? Casts.promote(new Term.Column(name, own.dtype(name)), type)
                        : term))
                .toList();
    }

    /// Whether a file's statistics of a column also bound the dataset's values.
    private boolean keepsOrder(Schema own, String name) {
        if (!own.contains(name) || !dataset.schema().contains(name)) {
            return false;
        }
        DataType type = dataset.schema().dtype(name);
        return own.dtype(name).equals(type)
                || (own.dtype(name) instanceof DataType.Int && type instanceof DataType.Int);
    }

    private List<Term> withPathOf(int file) {
        List<Scalar> values = keys.stream()
                .map(name -> requireNonNull(dataset.pathColumn(name)).value(file))
                .toList();
        return keys.isEmpty() ? conditions : filled.computeIfAbsent(values, this::fill);
    }

    private List<Term> fill(List<Scalar> values) {
        return conditions.stream()
                .map(condition -> FoldConstants.fold(condition.rewrite(
                        term -> term instanceof Term.Column column && keys.contains(column.name())
                                ? new Term.Constant(values.get(keys.indexOf(column.name())))
                                : term)))
                .toList();
    }
}
