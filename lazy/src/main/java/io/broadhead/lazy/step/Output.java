package io.broadhead.lazy.step;

import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// A column that a step computes.
public record Output(String name, Term term) {
    /// Every column of a schema, unchanged.
    public static List<Output> all(Schema schema) {
        return schema.names().stream()
                .map(name -> new Output(name, new Term.Column(name, schema.dtype(name))))
                .toList();
    }

    /// The names and types of these columns.
    ///
    /// @throws InvalidQueryException if two have one name
    public static Schema schema(List<Output> outputs) {
        return Schema.of(
                outputs.stream().map(Output::name).toList(),
                outputs.stream().map(output -> output.term.type()).toList());
    }

    /// `preferred`, or a variant of it that is not taken.
    public static String freshName(String preferred, Collection<String> taken) {
        String name = preferred;
        for (int suffix = 2; taken.contains(name); suffix++) {
            name = preferred + "#" + suffix;
        }
        return name;
    }

    /// The name under which `columns` hold a term. One that is no column already is added to them.
    public static String name(Term term, String preferred, List<Output> columns) {
        if (term instanceof Term.Column column) {
            return column.name();
        }
        columns.add(new Output(
                freshName(preferred, columns.stream().map(Output::name).toList()), term));
        return columns.getLast().name;
    }

    /// How the next step reads this column.
    public Term reference() {
        return new Term.Column(name, term.type());
    }

    public Output map(UnaryOperator<Term> change) {
        return new Output(name, change.apply(term));
    }

    /// The input column that one of these columns is a copy of, if it is one.
    public static Optional<Term.Column> origin(List<Output> outputs, String name) {
        return outputs.stream()
                .filter(output -> output.name.equals(name) && output.term instanceof Term.Column)
                .map(output -> (Term.Column) output.term)
                .findFirst();
    }
}
