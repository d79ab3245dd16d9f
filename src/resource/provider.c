#include "resource/provider.h"

#include "base/text.h"

/* The last release of each major version that has ended, and the newest that is known. */
static const int last_versions[] = {PROVIDER_NEWEST,         PROVIDER_VERSION(6, 50),
                                    PROVIDER_VERSION(5, 45), PROVIDER_VERSION(4, 85),
                                    PROVIDER_VERSION(3, 90), PROVIDER_VERSION(2, 20)};

typedef VEC(VersionConstraint) Constraints;

/* Whether each of the constraints admits some version that `range` does. */
static bool all_meet(Arena *arena, const Constraints *constraints, const char *range)
{
    VersionConstraint wanted;
    version_constraint_parse(arena, range, &wanted);
    VEC_EACH(constraint, constraints)
        if (!version_constraints_meet(constraint, &wanted))
            return false;
    return true;
}

static Provider newest_admitted(Arena *arena, const Constraints *constraints)
{
    const Provider open = {PROVIDER_NEWEST, .open = true};
    const char *newer = provider_version_text(arena, PROVIDER_NEWEST + 1);
    if (all_meet(arena, constraints, text_format(arena, ">= %s", newer)))
        return open;
    for (size_t i = 0; i < COUNT_OF(last_versions); i++)
        for (int version = last_versions[i]; version / 100 == last_versions[i] / 100; version--)
            if (all_meet(arena, constraints,
                         text_format(arena, "~> %s.0", provider_version_text(arena, version))))
                return (Provider){version};
    return open;
}

Provider provider_choose(const char *locked, const char *const *constraints, size_t count)
{
    Version exact;
    if (locked && version_parse(locked, &exact)) {
        Version newest = {PROVIDER_NEWEST / 100, PROVIDER_NEWEST % 100};
        bool open = version_compare((Version){exact.major, exact.minor}, newest) > 0;
        int minor = exact.minor < 99 ? exact.minor : 99;
        return (Provider){open ? PROVIDER_NEWEST : PROVIDER_VERSION(exact.major, minor), open,
                          true};
    }
    SCRATCH_ARENA(scratch);
    Constraints parsed = {0};
    for (size_t i = 0; i < count; i++) {
        VersionConstraint constraint;
        if (version_constraint_parse(scratch, constraints[i], &constraint))
            VEC_PUSH(scratch, &parsed, constraint);
    }
    return newest_admitted(scratch, &parsed);
}

const char *provider_version_text(Arena *arena, int version)
{
    return text_format(arena, "%d.%d", version / 100, version % 100);
}
