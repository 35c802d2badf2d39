/// Stable sort and top-k, on words that order rows as their keys do.
package io.broadhead.engine.sort;
