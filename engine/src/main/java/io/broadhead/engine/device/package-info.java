/// What the engine asks of a GPU: the stages that it can be given, and the service that runs them.
package io.broadhead.engine.device;
