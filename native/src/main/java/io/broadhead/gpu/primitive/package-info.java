/// Small algorithms on buffers, which operators share.
package io.broadhead.gpu.primitive;
