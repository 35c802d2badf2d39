/// Random plans over several tables. Each operator is written twice, with Broadhead's verbs and in SQL, so that DuckDB
/// gives a plan's rows and their order.
@NullMarked
package io.broadhead.property.relational;

import org.jspecify.annotations.NullMarked;
