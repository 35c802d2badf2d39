/// Checks each aggregate and window function against its own reference.
package io.broadhead.property.columns;
