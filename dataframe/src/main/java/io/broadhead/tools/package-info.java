/// The `doctor` and `calibrate` commands.
package io.broadhead.tools;
