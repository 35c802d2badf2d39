/// Many files as one table, in any format: folders, globs and Hive partitions, read and written.
package io.broadhead.io.dataset;
