package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.ByteEncoding;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Codes;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// Bytes as hex or base64, and their hashes.
final class CodeFunctions {
    private static final String BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final Option ENCODING = Option.choice("encoding", ByteEncoding.HEX);

    private CodeFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords(
                                "binary_encode",
                                "The bytes as hex or base64.",
                                TextRules.BYTES.giving(DataType.STRING),
                                CodeFunctions::encode)
                        .options(ENCODING),
                ScalarFunction.ofWords(
                                "binary_decode",
                                "The bytes that hex or base64 stands for. Other text raises if strict, and is otherwise null.",
                                TextRules.BYTES.giving(DataType.BINARY),
                                CodeFunctions::decode)
                        .options(ENCODING, Option.flag("strict", true))
                        .failing((term, operands) -> operands.getFirst() + " is not "
                                + TextRules.value(term.arguments().get(1)).asString()
                                + "; decode with strict off to get null"),
                ScalarFunction.of(
                        "binary_murmur3",
                        "MurmurHash3 of the bytes: the 32-bit form for x86, with the seed 0.",
                        TextRules.BYTES.giving(DataType.UINT32),
                        site -> site.call(Codes.class, "murmur3", site.value(0))));
    }

    private static boolean isHex(Site site) {
        return site.options().choice(ENCODING.name(), ByteEncoding.class) == ByteEncoding.HEX;
    }

    private static List<Op> encode(Site site) {
        return isHex(site)
                ? site.write(Substrings.room(site, 2, 0), Codes.class, "toHex", site.value(0))
                : site.write(
                        Substrings.room(site, 2, 2),
                        Codes.class,
                        "toBase64",
                        site.graph().parameter(BASE64.getBytes(UTF_8)),
                        site.value(0));
    }

    private static List<Op> decode(Site site) {
        byte[] values = new byte[1 << Byte.SIZE];
        for (int unit = 0; unit < values.length; unit++) {
            values[unit] = (byte) BASE64.indexOf(unit);
        }
        Object[] operands = isHex(site)
                ? new Object[] {site.value(0)}
                : new Object[] {site.graph().parameter(values), site.value(0)};
        site.failIf(site.graph().not(site.call(Codes.class, isHex(site) ? "isHex" : "isBase64", operands)));
        if (!site.options().flag("strict")) {
            site.nullInsteadOfFailing();
        }
        return site.write(Substrings.length(site), Codes.class, isHex(site) ? "fromHex" : "fromBase64", operands);
    }
}
