package io.broadhead.gpu.group;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;

/// Computes terms as the columns of a table, in their order.
final class Operands {
    private Operands() {}

    /// @throws UnsupportedStageException if one is nested, since kernels are going to read them
    static Projection of(List<Term> conditions, List<Term> terms) {
        List<Output> outputs = new ArrayList<>();
        for (Term term : terms) {
            if (term instanceof Term.Column column && Layout.of(term.type()).isNested()) {
                throw UnsupportedStageException.ofType("the column " + Quoting.quote(column.name()), term.type());
            }
            outputs.add(new Output("operand " + outputs.size(), term));
        }
        return new Projection(conditions, outputs);
    }
}
