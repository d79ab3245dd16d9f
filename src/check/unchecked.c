#include "check/unchecked.h"

void unchecked_add(Checker *checker, const char *input, const char *reason, const char *remedy)
{
    VEC_PUSH(checker->arena, &checker->result->unchecked,
             (Unchecked){checker->rendered->address, input, reason, remedy});
}

void unchecked_add_unknown(Checker *checker, const char *input, const Unknown *why)
{
    Arena *arena = checker->arena;
    if (!why || why->cause == UNKNOWN_FAILED)
        return;
    const char *address = why->address ? why->address : "a value";
    const char *variable = text_after(address, "var.");
    if (why->cause == UNKNOWN_PENDING)
        unchecked_add(checker, input, text_format(arena, "%s is known only after apply", address),
                      NULL);
    else if (variable)
        unchecked_add(checker, input, text_format(arena, "%s has no value", address),
                      text_format(arena, "-var '%s=...'", variable));
    else
        unchecked_add(checker, input, text_format(arena, "the files do not give %s", address),
                      why->address ? text_format(arena, "-set '%s=...'", address) : NULL);
}

void unchecked_add_arguments(Checker *checker)
{
    const Call *call = checker->call;
    if (call->presence == PRESENCE_UNKNOWN)
        unchecked_add_unknown(checker, NULL, call->unknown);
    for (size_t i = 0; i < call->argument_count; i++) {
        /* Conversion may have dropped the part that is unknown. */
        const Argument *argument = &call->arguments[i];
        const Setting *setting = bound_input(checker->rendered->bound, argument->name);
        const Value *value = setting && setting->given ? setting->value : argument->value;
        unchecked_add_unknown(checker, argument->name, value->unknown);
    }
}

void unchecked_add_absent_calls(Arena *arena, Evaluation *evaluation, CheckResult *result)
{
    size_t count = 0;
    const Call *const *calls = evaluation_all_calls(evaluation, &count);
    for (size_t i = 0; i < count; i++)
        if (calls[i]->presence == PRESENCE_NONE)
            VEC_PUSH(
                arena, &result->unchecked,
                (Unchecked){calls[i]->address, NULL, "there is no instance with these variables"});
}
