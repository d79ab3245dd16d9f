/*
 * csv.c: csvdecode(), which reads RFC 4180 with a header line.
 */
#include "lang/functions/bodies.h"

typedef struct CsvReader {
    Call *call;
    const char *at, *end;
    size_t line;
} CsvReader;

/* Passes the line ending that comes next, if one does. */
static bool pass_line_end(CsvReader *reader)
{
    const char *at = reader->at + (*reader->at == '\r');
    if (at < reader->end && *at != '\n')
        return false;
    reader->at = at + (at < reader->end);
    reader->line++;
    return true;
}

static bool read_quoted(CsvReader *reader, Buf *field)
{
    while (reader->at < reader->end) {
        if (pass_line_end(reader)) {
            buf_add_char(field, '\n');
            continue;
        }
        if (*reader->at == '"' && *++reader->at != '"')
            return true;
        buf_add_char(field, *reader->at++);
    }
    return false;
}

/* Sets `last` if the field ends its record. */
static const Value *read_field(CsvReader *reader, bool *last)
{
    Call *call = reader->call;
    Buf field = {.arena = call->arena};
    size_t line = reader->line;
    bool quoted = *reader->at == '"';
    reader->at += quoted;
    if (quoted && !read_quoted(reader, &field))
        return call_error(call, 0, "a quote on line %zu is never closed", line);
    while (!(*last = pass_line_end(reader)) && *reader->at != ',') {
        if (quoted || *reader->at == '"')
            return call_error(call, 0, "line %zu has a stray quote", reader->line);
        buf_add_char(&field, *reader->at++);
    }
    reader->at += !*last;
    return call_spend(call, 2 * sizeof(Value)) ? call_buf(call, &field) : NULL;
}

/* Leaves `fields` empty at the end of the text. */
static bool read_record(CsvReader *reader, ValueVec *fields)
{
    while (reader->at < reader->end && pass_line_end(reader))
        continue;
    for (bool last = reader->at == reader->end; !last;) {
        const Value *field = read_field(reader, &last);
        if (!field)
            return false;
        VEC_PUSH(reader->call->arena, fields, field);
    }
    return true;
}

static const Value *row_of(const Call *call, const ValueVec *names, const ValueVec *fields)
{
    ValueEntry *entries = ARENA_ARRAY(call->arena, ValueEntry, names->count);
    for (size_t i = 0; i < names->count; i++)
        entries[i] = (ValueEntry){names->items[i]->text, fields->items[i], call->range};
    return value_at(call->arena, value_object(call->arena, entries, names->count), call->range);
}

const Value *fn_csvdecode(Call *call)
{
    Bytes text = call_bytes(call, 0);
    CsvReader reader = {call, text.data, text.data + text.length, 1};
    ValueVec names = {0};
    if (!read_record(&reader, &names))
        return NULL;
    if (!names.count)
        return call_error(call, 0, "the header line is missing");
    const Value *header = row_of(call, &names, &names);
    if (header->count != names.count)
        return call_error(call, 0, "two columns have the same name");
    ValueVec rows = {0};
    for (;;) {
        ValueVec fields = {0};
        if (!read_record(&reader, &fields))
            return NULL;
        if (!fields.count)
            return value_list(call->arena, header->type, rows.items, rows.count);
        if (fields.count != names.count)
            return call_error(call, 0, "line %zu has %zu fields and the header has %zu",
                              reader.line - 1, fields.count, names.count);
        VEC_PUSH(call->arena, &rows, row_of(call, &names, &fields));
    }
}
