package io.broadhead.gpu.operator;

import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.TermCode;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Prepares terms for a kernel that fuses them with other work, and so has no room for them to write in.
///
/// If one [needs room][TermCode#needsRoom], a [Projection] first applies the conditions and computes those terms, and
/// the kernel reads them as columns. Otherwise this does nothing.
public final class Fusion {
    private final List<Term> conditions;
    private final List<Output> written = new ArrayList<>();
    private final boolean fusesAll;
    private final List<Shader> shaders;

    /// @param terms those that the kernel uses for every row that meets the conditions
    /// @throws UnsupportedStageException if what needs room cannot run on a device
    public Fusion(List<Term> conditions, List<Term> terms) {
        this.conditions = conditions;
        for (Term term : terms.stream().distinct().filter(TermCode::needsRoom).toList()) {
            written.add(new Output("(written term " + written.size() + ")", term));
        }
        this.fusesAll = written.isEmpty() && conditions.stream().noneMatch(TermCode::needsRoom);
        this.shaders = fusesAll ? List.of() : new Projection(conditions, written).shaders();
    }

    /// New code, which takes the terms as they were given.
    public TermCode code() {
        return new TermCode(written);
    }

    /// Those that are left for the kernel.
    public List<Term> conditions() {
        return fusesAll ? conditions : List.of();
    }

    public List<Shader> shaders() {
        return shaders;
    }

    /// The table for the kernel to read. It has the input's columns, and may lack the rows that fail a condition.
    public DeviceTable run(Work work, DeviceTable input) {
        if (fusesAll) {
            return input;
        }
        if (written.stream().map(Output::name).anyMatch(input.schema()::contains)) {
            throw new Declined("a column has a name that the device uses");
        }
        List<Output> outputs = Stream.concat(Output.all(input.schema()).stream(), written.stream())
                .toList();
        return new Projection(conditions, outputs).run(work, input);
    }
}
