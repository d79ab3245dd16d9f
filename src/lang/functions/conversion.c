/*
 * conversion.c: changes of type and of mark.
 */
#include "lang/convert.h"
#include "lang/functions/bodies.h"
#include "lang/secret_source.h"

const Value *fn_convert_to(Call *call)
{
    const Value *value = call->args[0];
    const Type *wanted = call->function->returns;
    if (value->kind != VALUE_UNKNOWN)
        return call_convert(call, 0, value, wanted);
    if (!type_convertible(call->arena, value->type, wanted))
        return call_wrong_type(call, 0, type_name(call->arena, wanted));
    /* Terraform forgets all else that it knew of the value. */
    return value_mark(call->arena, value_unknown(call->arena, wanted, value->unknown),
                      value->sensitive);
}

/* No value here is ephemeral: nothing that is evaluated gets stored. */
const Value *fn_ephemeralasnull(Call *call)
{
    return call->args[0];
}

const Value *fn_issensitive(Call *call)
{
    const Value *value = call->args[0];
    if (value->kind == VALUE_UNKNOWN && !value->sensitive)
        return value_unknown(call->arena, &type_bool, value->unknown);
    return value_bool(call->arena, value->sensitive);
}

const Value *fn_nonsensitive(Call *call)
{
    return value_unmark(call->arena, call->args[0]);
}

const Value *fn_retired(Call *call)
{
    return call_error(call, WHOLE_CALL, "write %s instead: Terraform 0.15 removed the function",
                      call->function->variant);
}

const Value *fn_sensitive(Call *call)
{
    value_mark_source(call->args[0]);
    return value_mark(call->arena, call->args[0], true);
}
