/*
 * call.h: a call as the function's body sees it, and what the bodies share.
 *
 * The row in table.c says which arguments reach the body. Unless a parameter says otherwise, its
 * argument has the parameter's type, is neither null nor partly unknown, and bears no mark: a
 * sensitive argument marks the result instead.
 */
#pragma once

#include "base/file.h"
#include "lang/functions/functions.h"

typedef struct Call {
    const FunctionHost *host;
    Arena *arena;
    const Function *function;
    const Value **args;
    const Range *ranges;
    size_t count;
    Range range;
    bool sensitive; /* the result will be marked, and no message may quote an argument */
} Call;

/* Returns the result, or NULL after reporting why there is none. */
typedef const Value *FunctionBody(Call *call);

enum {
    TAKES_NULL = 1 << 0,
    TAKES_PARTLY_UNKNOWN = 1 << 1, /* a known container with unknowns in it */
    TAKES_UNKNOWN = 1 << 2 | TAKES_PARTLY_UNKNOWN,
    TAKES_OPEN = 1 << 3,        /* an object that lists only some of its attributes */
    TAKES_INNER_MARKS = 1 << 4, /* only the outermost mark moves to the result */
    TAKES_MARKS = 1 << 5,       /* no mark does */
    /* An unknown tuple or object comes as one of unknown items; the result shows only its type. */
    TAKES_SHAPE = 1 << 6,
};

typedef struct Parameter {
    const Type *type;
    unsigned takes;
} Parameter;

enum { MAX_PARAMETERS = 3, UNLIMITED = 255 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row is read */
struct Function {
    const char *name;
    FunctionBody *body;
    const Type *returns; /* for the result of a call on unknown arguments; NULL for any */
    unsigned char min_args, max_args;
    Parameter parameters[MAX_PARAMETERS]; /* the last one serves all later arguments */
    const char *variant;                  /* tells apart the functions that share a body */
    bool reads_files;
};

/* For call_error: the fault lies with no single argument. */
#define WHOLE_CALL SIZE_MAX

/* Reports a clause about an argument, such as "the list is empty", and returns NULL. */
PRINTF_LIKE(3, 4) const Value *call_error(Call *call, size_t arg, const char *format, ...);
/* A string argument as a message may show it. */
const char *call_quote(const Call *call, size_t arg);
bool call_is_variant(const Call *call, const char *variant);
bool call_spend(Call *call, size_t cost);
/* Charges for `count` things of `size` bytes each, without overflow. */
bool call_spend_each(Call *call, size_t count, size_t size);
/* Reads a number argument that must be whole. */
bool call_int(Call *call, size_t arg, int64_t *number);
Bytes call_bytes(const Call *call, size_t arg);
/* Converts all or part of an argument. */
const Value *call_convert(Call *call, size_t arg, const Value *value, const Type *type);
/* Reports that the argument is not `wanted`, such as "a list or tuple". */
const Value *call_wrong_type(Call *call, size_t arg, const char *wanted);

/* Results. */

const Value *call_string(const Call *call, Bytes text);
const Value *call_text(const Call *call, const char *text);
const Value *call_buf(const Call *call, const Buf *buf);
/* An unknown that is not null, for the strongest cause among the arguments. */
const Value *call_unknown(const Call *call, const Type *type);

typedef VEC(const Value *) ValueVec;
typedef VEC(ValueEntry) EntryVec;
