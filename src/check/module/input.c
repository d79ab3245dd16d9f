#include "check/module/input.h"

#include "lang/value_json.h"

const Fact *fact_input(const Checker *checker, const char *name)
{
    const Setting *setting = bound_input(checked_bound(checker), name);
    const json_t *json = setting ? value_to_json(checker->arena, setting->value) : NULL;
    return fact_new(checker, (Fact){.setting = setting, .path = name, .json = json});
}

const Call *checked_call(const Checker *checker)
{
    return checker->declarer->call;
}

const Bound *checked_bound(const Checker *checker)
{
    return checker->declarer->rendered->bound;
}
