package io.broadhead.property;

import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.Expr;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.plan.PlanReader;
import io.broadhead.lazy.plan.SourceNames;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Cases;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// What is printed reads back equal.
class GrammarsTest {
    @Property(tries = 1000)
    void anExpressionParsesBackEqual(@ForAll(supplier = Cases.Plans.class) Case query) {
        query.expressions()
                .forEach(expr -> assertThat(Expr.parse(expr.toSExpr())).isEqualTo(expr));
    }

    @Property(tries = 200)
    void aSeriesParsesBackEqual(@ForAll(supplier = Cases.Tables.class) Case table) {
        for (Series column : Frames.of(table).columns()) {
            assertThat(Expr.parse(lit(column).toSExpr())).isEqualTo(lit(column));
        }
    }

    @Property(tries = 500)
    void aPlanParsesBackEqual(@ForAll(supplier = Cases.Plans.class) Case query) {
        Plan plan = query.plan();
        assertThat(PlanReader.read(query.json(), SourceNames.of(plan))).isEqualTo(plan);
        LazyFrame frame = Broadhead.lazy(query);
        assertThat(LazyFrame.fromJson(frame.toJson(), frame.sources())).isEqualTo(frame);
    }
}
