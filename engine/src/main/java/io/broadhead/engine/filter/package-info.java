/// Narrows batches to the rows that pass conditions.
package io.broadhead.engine.filter;
