package io.broadhead.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.broadhead.expr.body.JsonText;
import org.jspecify.annotations.Nullable;

/// Checks the syntax of one block's rows, and notes their values in a [Tree].
///
/// Each method takes the index at which something starts, gives the one after it, and raises a [Flaw] where the text is
/// not JSON. Strings that are noted lose their escapes in place.
final class Parser {
    private static final int MOST_DEPTH = 500;
    private static final String AFTER_MEMBER = "a comma or } after a member";

    private final byte[] text;
    private final Tokens tokens;
    private final Tree tree;
    private final ShortNumbers numbers = new ShortNumbers();
    private int depth;
    private @Nullable Lead expected;

    /// Where [#usualMembers] last gave up on a string.
    private int plainEnd;

    Parser(byte[] text, Tokens tokens, Tree tree) {
        this.text = text;
        this.tokens = tokens;
        this.tree = tree;
    }

    int row(int start) {
        if (text[start] != '{') {
            throw tokens.unexpected(start, "an object for each row");
        }
        int end = members(start, tree.rows);
        tree.rows.add(0, start, end);
        return end;
    }

    private int members(int brace, Node object) {
        int owner = object.size();
        Lead lead = object.opening;
        for (int at = brace; ; ) {
            at = usualMembers(at, lead, owner);
            lead = requireNonNull(expected);
            if (!lead.isAt(text, at)) {
                int next = tokens.pastSpace(at == brace ? at + 1 : at);
                if (text[next] == '}') {
                    return next + 1;
                }
                learn(lead, at, at == brace ? next : tokens.pastMark(next, ',', AFTER_MEMBER), object);
            }
            Node member = lead.member();
            at += lead.length();
            if (member.hasValueIn(owner)) {
                throw new Flaw(at, Shape.field(member.path) + " was specified twice in one object");
            }
            at = value(at, member, owner);
            lead = lead.next();
        }
    }

    /// Passes members while they are foreseen and hold plain ASCII or short numbers, and sets [#expected]. The loop
    /// makes no call that the JIT does not inline, since one would push the position out of its register.
    private int usualMembers(int from, Lead first, int owner) {
        byte[] bytes = text;
        int at = from;
        Lead lead = first;
        for (; lead.isShortAt(bytes, at); lead = lead.next()) {
            int start = at + lead.length();
            int end;
            int number = ShortNumbers.NONE;
            if (bytes[start] == '"') {
                end = Tokens.pastPlain(bytes, start + 1);
                if (bytes[end++] != '"') {
                    plainEnd = end - 1;
                    break;
                }
            } else {
                end = numbers.read(bytes, start);
                if (end == ShortNumbers.NONE) {
                    break;
                }
                number = numbers.last();
            }
            if (!lead.member().tryAdd(owner, start, end, number)) {
                break;
            }
            at = end;
        }
        expected = lead;
        return at;
    }

    /// Reads a key that was not foreseen, so that it is the next time.
    private void learn(Lead lead, int start, int beforeKey, Node object) {
        int quote = keyAt(beforeKey);
        int end = tokens.pastString(quote);
        lead.learn(
                text, start, pastColon(end), object.kept ? tree.member(object, name(quote, end), quote) : tree.within);
    }

    /// A key keeps its escapes in the text, since it is learned as it is written.
    private String name(int quote, int end) {
        byte[] letters = new byte[end - quote];
        return new String(letters, 0, JsonText.write(text, quote, end, letters, 0), UTF_8);
    }

    private int keyAt(int from) {
        return tokens.pastMark(from, '"', "a key in double quotes") - 1;
    }

    private int pastColon(int from) {
        return tokens.pastSpace(tokens.pastMark(from, ':', "a colon after a key"));
    }

    private int value(int start, Node node, int owner) {
        byte first = text[start];
        if (first == '"') {
            int end = plainEnd > start ? tokens.pastRest(plainEnd) : tokens.pastString(start);
            node.add(owner, start, node.kept ? tokens.unescape(end) : end);
            return end;
        }
        if (first < '-' || first > '9') {
            return otherValue(tokens.pastSpace(start), node, owner);
        }
        int end = tokens.pastNumber(start);
        node.add(owner, start, end);
        return end;
    }

    private int otherValue(int start, Node node, int owner) {
        if (text[start] == '"') {
            return value(start, node, owner);
        }
        int end = switch (text[start]) {
            case 'n' -> tokens.pastWord(start, "null");
            case 't' -> tokens.pastWord(start, "true");
            case 'f' -> tokens.pastWord(start, "false");
            case '{', '[' -> container(start, node);
            default -> tokens.pastNumber(start);
        };
        node.add(owner, start, text[start] == 'n' ? start : end);
        return end;
    }

    private int container(int start, Node node) {
        if (++depth > MOST_DEPTH) {
            throw new Flaw(start, "arrays and objects nest more than " + MOST_DEPTH + " deep");
        }
        int end = text[start] == '['
                ? elements(start, tree.element(node), node.size())
                : switch (node.role) {
                    case STRUCT, UNKNOWN -> members(start, node);
                    case MAP -> pairs(start, node.element(), node.size());
                    case WHOLE, LIST -> members(start, tree.within);
                };
        depth--;
        return end;
    }

    private int elements(int bracket, Node element, int owner) {
        int at = tokens.pastSpace(bracket + 1);
        if (text[at] == ']') {
            return at + 1;
        }
        while (true) {
            at = tokens.pastSpace(value(at, element, owner));
            if (text[at] != ',') {
                return tokens.pastMark(at, ']', "a comma or ] after an element");
            }
            at = tokens.pastSpace(at + 1);
        }
    }

    /// Notes an object as if it were an array of keys with values.
    private int pairs(int brace, Node pair, int owner) {
        Node keys = pair.member("key");
        Node values = pair.member("value");
        int at = tokens.pastSpace(brace + 1);
        if (text[at] == '}') {
            return at + 1;
        }
        while (true) {
            at = value(pastColon(value(keyAt(at), keys, pair.size())), values, pair.size());
            pair.add(owner, brace, at);
            at = tokens.pastSpace(at);
            if (text[at] != ',') {
                return tokens.pastMark(at, '}', AFTER_MEMBER);
            }
            at++;
        }
    }
}
