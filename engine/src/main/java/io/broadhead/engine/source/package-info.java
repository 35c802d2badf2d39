/// Where a pipeline's rows come from: the interface that file readers implement, and tables in memory.
package io.broadhead.engine.source;
