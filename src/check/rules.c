#include "check/rules.h"

const Rule rules[] = {
#define RULE(id, name, ...) {name, ABOUT_GKE, __VA_ARGS__},
#define MODULE_RULE(id, name, ...) {name, ABOUT_MODULE, __VA_ARGS__},
#define INTERFACE_RULE(name, level, sources, about) {name, ABOUT_INTERFACE, level, sources, "", about},
#include "check/table.h"
    {0},
};
