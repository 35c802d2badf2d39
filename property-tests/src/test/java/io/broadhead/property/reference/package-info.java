/// Writes the reference of functions from the catalog, and checks that the catalog is complete.
package io.broadhead.property.reference;
