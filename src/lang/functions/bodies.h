/*
 * bodies.h: the bodies that table.c names, by the file that holds them.
 */
#pragma once

#include "lang/functions/call.h"

/* cidr.c */
FunctionBody fn_cidrhost, fn_cidrnetmask, fn_cidrsubnet, fn_cidrsubnets;
/* conversion.c */
FunctionBody fn_convert_to, fn_ephemeralasnull, fn_issensitive, fn_nonsensitive, fn_retired,
    fn_sensitive;
/* crypto.c */
FunctionBody fn_base64_digest, fn_hex_digest, fn_rsadecrypt, fn_unpredictable, fn_uuidv5;
/* csv.c */
FunctionBody fn_csvdecode;
/* encoding.c */
FunctionBody fn_base64decode, fn_base64encode, fn_base64gzip, fn_jsondecode, fn_jsonencode,
    fn_textdecodebase64, fn_textencodebase64, fn_urlencode;
/* files.c */
FunctionBody fn_abspath, fn_basename, fn_dirname, fn_file, fn_fileexists, fn_pathexpand,
    fn_templatefile, fn_templatestring;
/* fileset.c */
FunctionBody fn_fileset;
/* format.c */
FunctionBody fn_format, fn_formatlist;
/* lists.c */
FunctionBody fn_chunklist, fn_compact, fn_concat, fn_distinct, fn_flatten, fn_range, fn_reverse,
    fn_slice, fn_sort;
/* maps.c */
FunctionBody fn_keys, fn_lookup, fn_merge, fn_transpose, fn_values, fn_zipmap;
/* numbers.c */
FunctionBody fn_abs, fn_extreme, fn_log, fn_parseint, fn_pow, fn_round, fn_signum, fn_sum;
/* regex.c */
FunctionBody fn_regex, fn_regexall, fn_replace;
/* search.c */
FunctionBody fn_alltrue, fn_anytrue, fn_coalesce, fn_coalescelist, fn_contains, fn_element,
    fn_index, fn_length, fn_matchkeys, fn_one;
/* sets.c */
FunctionBody fn_set_operation, fn_setproduct;
/* strings.c */
FunctionBody fn_change_case, fn_chomp, fn_endswith, fn_indent, fn_join, fn_split, fn_startswith,
    fn_strcontains, fn_strrev, fn_substr, fn_trim, fn_trimprefix, fn_trimsuffix;
/* time.c */
FunctionBody fn_formatdate, fn_plantimestamp, fn_timeadd, fn_timecmp;
/* yaml_decode.c and yaml_encode.c */
FunctionBody fn_yamldecode, fn_yamlencode;
