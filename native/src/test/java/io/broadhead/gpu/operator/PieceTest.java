package io.broadhead.gpu.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PieceTest {
    private static Column chunks(int... lengths) {
        return new Column(
                DataType.INT64,
                IntStream.of(lengths)
                        .mapToObj(length -> Column.ofBoxed(DataType.INT64, length, row -> row)
                                .chunks()
                                .getFirst())
                        .toList());
    }

    @Test
    void piecesEndAtEveryChunkThatIsReadAndAtTheLimit() {
        Table table = new Table(
                Schema.of(List.of("a", "b", "unread"), Collections.nCopies(3, DataType.INT64)),
                List.of(chunks(3, 17), chunks(5, 15), chunks(1, 19)),
                20);
        Term.Column a = new Term.Column("a", DataType.INT64);
        List<Piece> pieces = Piece.cut(table, List.of(a, new Term.Column("b", DataType.INT64)), 8);
        assertThat(pieces).extracting(Piece::firstRow).containsExactly(0L, 3L, 5L, 13L);
        assertThat(pieces).extracting(Piece::rows).containsExactly(3, 2, 8, 7);
        assertThat(pieces).extracting(piece -> piece.chunk(a).offset()).containsExactly(0, 0, 2, 10);
    }
}
