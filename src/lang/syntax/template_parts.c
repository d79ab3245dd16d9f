#include "lang/syntax/template_parts.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct Span {
    const char *text;
    size_t length;
} Span;

static bool is_space(int point)
{
    return (point >= '\t' && point <= '\r') || point == ' ' || point == 0x85 ||
           (point > 0x85 && utf8proc_category(point) >= UTF8PROC_CATEGORY_ZS &&
            utf8proc_category(point) <= UTF8PROC_CATEGORY_ZP);
}

/* Takes off up to `limit` leading white space characters, and returns how many it took. */
static size_t strip_start(const char **text, size_t *length, size_t limit)
{
    size_t count = 0;
    for (int point = 0; *length > 0 && count < limit; count++) {
        size_t size = character_at(*text, *length, &point);
        if (size == 0 || !is_space(point))
            break;
        *text += size;
        *length -= size;
    }
    return count;
}

static size_t without_trailing_space(const char *text, size_t length)
{
    while (length > 0) {
        size_t last = length - 1;
        while (last > 0 && (text[last] & 0xc0) == 0x80)
            last--;
        int point = 0;
        if (!character_at(text + last, length - last, &point) || !is_space(point))
            break;
        length = last;
    }
    return length;
}

static bool looking_at(const Parser *parser, const char *text)
{
    return parser->end - parser->at >= strlen(text) &&
           memcmp(parser->text + parser->at, text, strlen(text)) == 0;
}

static void read_unicode_escape(Parser *parser, Buf *out, size_t digits)
{
    size_t start = parser->at;
    size_t room = parser->end - start - 2;
    const char *hex =
        text_copy_n(parser->arena, parser->text + start + 2, digits < room ? digits : room);
    unsigned long point = strtoul(hex, NULL, 16);
    if (strspn(hex, "0123456789abcdefABCDEF") != digits || point > INT32_MAX ||
        !utf8proc_codepoint_valid((utf8proc_int32_t)point)) {
        parser_fail(parser, start, start + 2, "Invalid escape",
                    "\\u takes four hexadecimal digits and \\U eight, which name a Unicode "
                    "character. For a backslash itself, write \\\\.");
        return;
    }
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t size = utf8proc_encode_char((utf8proc_int32_t)point, bytes);
    buf_add_n(out, (const char *)bytes, (size_t)size);
    parser->at += 2 + digits;
}

static void read_escape(Parser *parser, Buf *out)
{
    static const char letters[] = "nrt\"\\";
    const char *letter = parser->at + 1 < parser->end ? parser->text + parser->at + 1 : "";
    const char *simple = *letter ? strchr(letters, *letter) : NULL;
    if (simple) {
        buf_add_char(out, "\n\r\t\"\\"[simple - letters]);
        parser->at += 2;
    } else if (*letter == 'u' || *letter == 'U') {
        read_unicode_escape(parser, out, *letter == 'u' ? 4 : 8);
    } else {
        parser_fail(
            parser, parser->at, parser->at + 1, "Invalid escape",
            "The escapes are \\n, \\r, \\t, \\\", \\u and \\U. For a backslash itself, as in "
            "a regular expression or a Windows path, write \\\\.");
    }
}

static bool at_sequence(const Parser *parser)
{
    return looking_at(parser, "${") || looking_at(parser, "%{");
}

size_t template_plain_length(const Parser *parser)
{
    size_t end = parser->at;
    while (end < parser->end && parser->text[end] >= ' ' && parser->text[end] < 0x7f &&
           !strchr("\"\\$%", parser->text[end]))
        end++;
    return end - parser->at;
}

/* Text up to a `${` or `%{`, and no further than the closing quote or the end of the line. */
static TemplatePart read_text(Parser *parser, bool quoted)
{
    TemplatePart part = {.kind = PART_TEXT, .start = parser->at};
    Buf out = {.arena = parser->arena};
    while (parser->at < parser->end && !parser->failed && !at_sequence(parser)) {
        const char *here = parser->text + parser->at;
        int point = 0;
        size_t size = template_plain_length(parser);
        size = size ? size : character_at(here, parser->end - parser->at, &point);
        if (quoted && (point == '"' || point == '\n' || point == '\r'))
            break;
        if (size == 0) {
            parser_bad_character(parser, parser->at);
        } else if (quoted && point == '\\') {
            read_escape(parser, &out);
        } else if (looking_at(parser, "$${") || looking_at(parser, "%%{")) {
            buf_add_n(&out, here + 1, 2);
            parser->at += 3;
        } else {
            buf_add_n(&out, here, size);
            parser->at += size;
        }
        if (point == '\n')
            break;
    }
    part.text = buf_text(&out);
    part.length = out.length;
    part.end = parser->at;
    return part;
}

static void read_directive(Parser *parser, TemplatePart *part)
{
    static const char *const keywords[] = {[PART_IF] = "if",
                                           [PART_FOR] = "for",
                                           [PART_ELSE] = "else",
                                           [PART_ENDIF] = "endif",
                                           [PART_ENDFOR] = "endfor"};
    part->kind = PART_IF;
    while (part->kind < PART_ENDFOR && !parser_accept_word(parser, keywords[part->kind]))
        part->kind++;
    if (part->kind == PART_IF)
        part->expr = parser_expression(parser);
    else if (part->kind == PART_FOR)
        part->loop = parser_loop_header(parser);
    else if (part->kind == PART_ENDFOR && !parser_accept_word(parser, keywords[part->kind]))
        parser_unexpected(parser, "Invalid template directive",
                          "After %{ comes if, else, endif, for or endfor. For the characters %{ "
                          "themselves, write %%{.");
}

/* Reads a `${...}` or `%{...}`, and returns whether it ends in `~}`. */
static bool read_sequence(Parser *parser, TemplateParts *parts)
{
    TemplatePart part = {.kind = PART_INTERPOLATION, .start = parser->at};
    bool directive = looking_at(parser, "%");
    parser->at += 2;
    if (looking_at(parser, "~")) {
        parser->at++;
        TemplatePart *last = parts->count ? &parts->items[parts->count - 1] : NULL;
        if (last && last->kind == PART_TEXT)
            last->length = without_trailing_space(last->text, last->length);
    }
    bool newlines = parser->newlines;
    parser->newlines = false;
    if (directive)
        read_directive(parser, &part);
    else
        part.expr = parser_expression(parser);
    bool strips = parser_accept(parser, TOKEN_STRIP_CLOSE);
    if (!strips && !parser_accept(parser, '}'))
        parser_unexpected(parser, "Unclosed interpolation",
                          "A } should be here. If the text is meant for a shell or another "
                          "language, write $${ for ${ and %%{ for %{.");
    parser->newlines = newlines;
    part.end = parser->at;
    VEC_PUSH(parser->arena, parts, part);
    return strips;
}

static Span heredoc_word(const Parser *parser, Token opener)
{
    size_t start = opener.start + (parser->text[opener.start + 2] == '-' ? 3 : 2);
    return (Span){parser->text + start,
                  identifier_length(parser->text + start, opener.end - start)};
}

/* If this whole line is the closing word, reads it, though not its line ending. */
static bool accept_closing_word(Parser *parser, Span word)
{
    const char *line = parser->text + parser->at;
    const char *newline = memchr(line, '\n', parser->end - parser->at);
    if (!newline)
        return false;
    size_t length = without_trailing_space(line, (size_t)(newline - line));
    strip_start(&line, &length, SIZE_MAX);
    if (length != word.length || memcmp(line, word.text, length) != 0)
        return false;
    parser->at = (size_t)(line + length - parser->text);
    return true;
}

/* Reads the end of the template if it is here, and fails if that can no longer come. */
static bool accept_end(Parser *parser, Token opener, bool line_start)
{
    bool exhausted = parser->at >= parser->end;
    if (opener.kind == '"') {
        if (exhausted || looking_at(parser, "\n") || looking_at(parser, "\r"))
            parser_fail(parser, opener.start, parser->at, "Unclosed string",
                        "This string has no closing quote on its line. For text of several lines, "
                        "use \\n or a heredoc.");
        bool closed = looking_at(parser, "\"");
        parser->at += closed;
        return closed || parser->failed;
    }
    if (opener.kind == TOKEN_HEREDOC) {
        Span word = heredoc_word(parser, opener);
        if (line_start && accept_closing_word(parser, word))
            return true;
        if (exhausted)
            parser_fail(parser, parser->at, parser->at, "Unclosed heredoc",
                        text_format(parser->arena,
                                    "The heredoc of line %zu never ends. Put %.*s on a line by "
                                    "itself, with a line ending after it.",
                                    source_line_of(parser->source,
                                                   parser_range(parser, opener.start, 0).start),
                                    (int)word.length, word.text));
    }
    return exhausted || parser->failed;
}

static bool ends_line(const TemplatePart *part)
{
    return part->kind == PART_TEXT && part->length > 0 && part->text[part->length - 1] == '\n';
}

/* For `<<-`: takes off the indentation that all lines share. Blank lines keep theirs. */
static void remove_indentation(Arena *arena, TemplateParts *parts)
{
    VEC(TemplatePart *) indented = {0};
    size_t shared = SIZE_MAX;
    for (size_t i = 0; i < parts->count; i++) {
        TemplatePart *part = &parts->items[i];
        if (i > 0 && !ends_line(part - 1))
            continue;
        Span rest = {part->text, part->length};
        size_t spaces = strip_start(&rest.text, &rest.length, SIZE_MAX);
        if (rest.length == 0 && ends_line(part))
            continue;
        shared = spaces < shared ? spaces : shared;
        VEC_PUSH(arena, &indented, part);
    }
    VEC_EACH(part, &indented)
        strip_start(&(*part)->text, &(*part)->length, shared);
}

TemplateParts template_read_parts(Parser *parser, Token opener)
{
    TemplateParts parts = {0};
    bool strips = false;
    bool line_start = true;
    while (!accept_end(parser, opener, line_start)) {
        if (at_sequence(parser)) {
            strips = read_sequence(parser, &parts);
            line_start = false;
            continue;
        }
        TemplatePart part = read_text(parser, opener.kind == '"');
        line_start = ends_line(&part);
        strip_start(&part.text, &part.length, strips ? SIZE_MAX : 0);
        strips = false;
        VEC_PUSH(parser->arena, &parts, part);
    }
    if (opener.kind == TOKEN_HEREDOC && parser->text[opener.start + 2] == '-')
        remove_indentation(parser->arena, &parts);
    return parts;
}
