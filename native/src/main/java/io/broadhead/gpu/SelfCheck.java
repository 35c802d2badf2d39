package io.broadhead.gpu;

import static io.broadhead.gpu.KnownAnswers.THREADS;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.KnownAnswers.Question;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.NoRoom;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.LongStream;

/// The known-answer check that a device passes before it is used.
final class SelfCheck {
    static final Shader SOURCE = Shader.file("self_check.h");

    /// With so many bytes before them, the operands are long enough to be read in place, and lie on no whole page.
    private static final int LEADING_BYTES = (16 << 10) + Long.BYTES;

    private record Asked(List<Question> questions, Buffer answers) {}

    private final Work work;
    private final Shader shader;
    private final Argument operands;

    private SelfCheck(Work work, Shader shader, Arena arena) {
        this.work = work;
        this.shader = shader;
        long[] words = KnownAnswers.OPERANDS.stream()
                .flatMapToLong(pair -> LongStream.of(pair.a(), pair.b()))
                .toArray();
        MemorySegment host = arena.allocate(LEADING_BYTES + (long) Long.BYTES * words.length, Long.BYTES);
        host.asSlice(LEADING_BYTES).copyFrom(MemorySegment.ofArray(words));
        operands = Argument.array(List.of(work.wrap(host).skip(LEADING_BYTES), Buffer.NONE));
    }

    /// @throws DeviceException naming the first thing that the device got wrong
    static void verify(Gpu gpu, Shader shader) {
        try (Arena arena = Arena.ofConfined();
                MemoryBudget memory = MemoryBudget.byDefault();
                Work work = gpu.begin(Context.alone(memory))) {
            new SelfCheck(work, shader, arena).run();
        } catch (NoRoom e) {
            throw e.asFailure();
        }
    }

    private void run() {
        Argument common = Argument.struct(List.of(work.allocate(THREADS), work.words(0, 0)));
        List<Asked> all = List.of(
                ask("check_arithmetic", KnownAnswers.ARITHMETIC, Argument.struct(List.of())),
                ask("check_cooperation", KnownAnswers.COOPERATION, common),
                ask("check_order", KnownAnswers.ORDER, common));
        all.forEach(this::mark);
    }

    private Asked ask(String kernel, List<Question> questions, Argument more) {
        Buffer answers = work.allocateLongs((long) questions.size() * THREADS);
        work.dispatch(shader.kernel(kernel), THREADS, operands, answers, Argument.word(questions.size()), more);
        return new Asked(questions, answers);
    }

    private void mark(Asked asked) {
        long[] given = work.readLongs(asked.answers, asked.questions.size() * THREADS);
        for (int i = 0; i < given.length; i++) {
            Question question = asked.questions.get(i % asked.questions.size());
            KnownAnswers.Operands pair = KnownAnswers.OPERANDS.get(i / asked.questions.size());
            long right = question.answer().applyAsLong(pair);
            if (given[i] != right) {
                throw new DeviceException(
                        "%s failed its check: it gave 0x%x for %s, where 0x%x is right (thread %s, operands 0x%x and 0x%x)"
                                .formatted(
                                        work.gpu().name(),
                                        given[i],
                                        question.name(),
                                        right,
                                        pair.thread(),
                                        pair.a(),
                                        pair.b()));
            }
        }
    }
}
