/// Parquet's schemas: their trees and levels, and their types to and from ours.
package io.broadhead.io.parquet.schema;
