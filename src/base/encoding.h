/*
 * encoding.h: how a value is written in an API's JSON.
 */
#pragma once

typedef enum Encoding {
    AS_TEXT,
    AS_BOOL,
    AS_NEGATED,  /* a bool that the API states the other way round, as `disabled` */
    AS_TRUTH,    /* "TRUE" or "FALSE", sent as a bool */
    AS_INT,      /* a JSON number */
    AS_INT64,    /* a whole number in a JSON string */
    AS_FLOAT,    /* a JSON number that may have a fraction */
    AS_JSON,     /* a list or map as it is, less its null members */
    AS_CAMEL,    /* the same, with the attribute names of objects, not maps, in camelCase */
    AS_CSV,      /* comma-separated text, sent as a list */
    AS_ONE_ITEM, /* text, sent as a list of one */
} Encoding;
