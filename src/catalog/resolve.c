/* Which release a call's `version`, or the ?ref= of its git source, stands for. */
#include "catalog/bind.h"

#include "base/suggest.h"
#include "catalog/facts.h"

#define UNKNOWN_RELEASE "unknown-release"

static bool reaches(Arena *arena, const VersionConstraint *constraint, const char *op, Version edge)
{
    VersionConstraint beyond;
    version_constraint_parse(arena, text_format(arena, "%s %s", op, version_text(arena, edge)),
                             &beyond);
    return version_constraints_meet(constraint, &beyond);
}

static void report_no_release(Diags *diags, const BindRequest *request,
                              const VersionConstraint *constraint)
{
    size_t count = 0;
    Version oldest = catalog_versions(&count)[0];
    if (reaches(diags->arena, constraint, "<", oldest))
        diag_error(diags, request->version_range, UNKNOWN_RELEASE, "Release is too old",
                   "\"%s\" asks for a release before %s, the oldest that gkeform knows. Move to "
                   "that one by upstream's upgrade guides first.",
                   constraint->text, version_text(diags->arena, oldest));
    else
        diag_error(diags, request->version_range, UNKNOWN_RELEASE, "No such release",
                   "No release of the module matches \"%s\".", constraint->text);
}

/* A git ref that is no release tag stands for no constraint, with a warning. */
static bool read_constraint(Diags *diags, const BindRequest *request, VersionConstraint *constraint)
{
    Version tag;
    const char *text = request->version;
    if (request->ref && version_parse(request->ref, &tag))
        text = request->ref;
    else if (request->ref)
        diag_warning(diags, request->version_range, UNKNOWN_RELEASE, "Git ref is not a release",
                     "\"%s\" is not a release tag, so the call is read as release %s. Use a tag "
                     "such as v%s to be checked against the right inputs.",
                     request->ref, version_text(diags->arena, catalog_newest()),
                     version_text(diags->arena, catalog_newest()))
            ->ignorable = true;
    if (version_constraint_parse(diags->arena, text, constraint))
        return true;
    diag_error(diags, request->version_range, UNKNOWN_RELEASE, "Invalid version constraint",
               "\"%s\" is not a version constraint. Write one like \"44.2.0\" or \"~> 44.2\".",
               text_printable(diags->arena, text, false));
    return false;
}

static void report_no_variant(Diags *diags, const BindRequest *request, Version version)
{
    Arena *arena = diags->arena;
    const Variant *variant = variant_named(request->variant);
    size_t count = 0;
    const Variant *variants = catalog_variants(&count);
    Strings names = {0};
    for (size_t i = 0; i < count; i++) {
        if (variant_exists_at(&variants[i], version))
            VEC_PUSH(arena, &names, variants[i].name);
    }
    const char *hint = variant ? text_format(arena, " It is in releases %s to %s.",
                                             version_text(arena, variant->first),
                                             version_text(arena, variant->last))
                               : suggest_sentence(arena, request->variant, &names);
    diag_error(diags, request->version_range, UNKNOWN_RELEASE, "No such submodule",
               "Release %s has no modules/%s.%s", version_text(arena, version), request->variant,
               hint);
}

const Release *bind_resolve(Catalog *catalog, Diags *diags, const BindRequest *request, bool *newer)
{
    VersionConstraint constraint;
    *newer = false;
    if (!read_constraint(diags, request, &constraint))
        return NULL;

    Version installed;
    if (version_parse(request->installed, &installed) && version_admitted(&constraint, installed))
        version_constraint_parse(diags->arena, request->installed, &constraint);

    Version newest = catalog_newest();
    const Version *version = catalog_highest(&constraint);
    if (!version && reaches(diags->arena, &constraint, ">", newest)) {
        *newer = true;
        version = &newest;
        diag_warning(diags, request->version_range, "newer-release",
                     "Release is newer than gkeform",
                     "\"%s\" asks for a release after %s, the newest that this gkeform knows, so "
                     "the call is read as that one. Update gkeform if there is a newer one.",
                     constraint.text, version_text(diags->arena, newest))
            ->ignorable = true;
    }
    if (!version) {
        report_no_release(diags, request, &constraint);
        return NULL;
    }
    const Release *release = catalog_release(catalog, variant_named(request->variant), *version);
    if (!release)
        report_no_variant(diags, request, *version);
    return release;
}
