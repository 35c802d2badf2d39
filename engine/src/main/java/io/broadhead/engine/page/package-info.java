/// Pages of a file that are decompressed but still encoded, as a source describes them to a GPU.
package io.broadhead.engine.page;
