package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.EncodedScan;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.device.Stage;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Step;
import java.util.Collections;
import java.util.List;

/// About how many bytes a device must hold of a fragment's inputs. Text is left out.
final class Weight {
    private Weight() {}

    static long of(Fragment fragment) {
        return switch (fragment) {
            case Fragment.Given(Table table) ->
                table.columns().stream().mapToLong(Weight::of).sum();
            case Fragment.Encoded(Step.Scan scan, var _) ->
                of(scan.schema(), scan.source().estimatedRows());
            case Fragment.Paged(EncodedScan.Rows rows, var _) ->
                of(rows.schema(), rows.decoded().rows());
            case Fragment.Applied applied ->
                applied.inputs().stream().mapToLong(Weight::of).sum();
        };
    }

    /// The same for so many rows of a scan.
    static long of(Schema schema, long rows) {
        return schema.dtypes().stream()
                .mapToLong(type -> Layout.of(type).bytes(rows))
                .sum();
    }

    /// The same for a whole fragment. If it only adds columns to a table, those that it passes on never move.
    static long ofRoot(Fragment.Applied root) {
        if (root.operation() instanceof Stage.Projection stage
                && stage.conditions().isEmpty()
                && root.inputs().getFirst() instanceof Fragment.Given(Table table)) {
            return stage.outputs().stream()
                    .map(Output::term)
                    .filter(term -> !(term instanceof Term.Column))
                    .flatMap(term -> term.columns().stream())
                    .distinct()
                    .mapToLong(name -> of(table.column(name)))
                    .sum();
        }
        return of(root);
    }

    /// The position of the input that weighs most.
    static int heaviest(Fragment.Applied applied) {
        List<Long> weights = applied.inputs().stream().map(Weight::of).toList();
        return weights.indexOf(Collections.max(weights));
    }

    private static long of(Column column) {
        Layout layout = Layout.of(column.type());
        if (layout.isNested()) {
            return 0;
        }
        return column.isOnlyOnDevice()
                ? Layout.INT.bytes(column.length())
                : column.chunks().stream()
                        .mapToLong(chunk -> (chunk.codebook() == null ? layout : Layout.INT).bytes(chunk.length()))
                        .sum();
    }
}
