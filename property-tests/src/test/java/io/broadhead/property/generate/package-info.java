/// Random tables, expressions and plans, and the ways to make each simpler.
///
/// Every case that is generated has one right answer, bit for bit, apart from the columns that
/// [io.broadhead.property.generate.Names] marks as near.
@NullMarked
package io.broadhead.property.generate;

import org.jspecify.annotations.NullMarked;
