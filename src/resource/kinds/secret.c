/*
 * A Secret Manager secret and its newest version. The payload is compared with the live one in
 * memory. The record gets only its check digits.
 */
#include <stdlib.h>

#include "base/codec.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/grant.h"
#include "resource/kinds/named.h"

static const Field secret_fields[] = {
    {"replication", .flags = FIELD_CREATE_ONLY}, /* no file sets it, so any will do */
    {"labels", IMPACT_IN_PLACE, .flags = FIELD_SHARED_MAP},
    {0},
};

static void create_secret(Arena *arena, Change *change)
{
    named_create(arena, change, "secretId");
}

static void secret_contents(Arena *arena, World *world, const Owned *secret, const json_t *live,
                            Contents *contents)
{
    (void)live;
    grant_add_contents(arena, world, &secret_grant_kind, secret->id, NULL, contents);
}

const Kind secret_kind = {
    .type = "google_secret_manager_secret",
    .noun = "secret",
    .labels_at = "labels",
    .api = API_SECRET_MANAGER,
    .pattern = "projects/{project}/secrets/{secret_id}",
    .derived = WORDS("project", "{@project}", "id", "projects/{project}/secrets/{secret_id}"),
    .permission = "secretmanager.secrets",
    .flags = KIND_GUARDED,
    .rank = RANK_FOUNDATION,
    .fields = secret_fields,
    .contents = secret_contents,
    .create = create_secret,
    .update = named_update,
    .destroy = destroy_by_id,
};

static bool same_bytes(const json_t *wanted, const json_t *live)
{
    return json_equal(wanted, live);
}

static const Field version_fields[] = {
    {"payload.data", IMPACT_IN_PLACE, .flags = FIELD_SECRET | FIELD_KEEP_IF_UNSET,
     .same = same_bytes},
    {0},
};

static Request locate_version(Arena *arena, const Resource *version)
{
    Request request = call_to(arena, version, "GET", version->id, ":access", NULL);
    request.secret = true;
    return request;
}

static bool is_switched_off(const json_t *version)
{
    return text_in(json_text_at(version, "state"), WORDS("DISABLED", "DESTROYED"));
}

/* A version that is disabled or destroyed keeps its payload to itself, so reads as one without. */
static Reading read_version(Arena *arena, World *world, const Resource *version)
{
    Reading access = world_read(world, locate_version(arena, version));
    if (access.state != READ_REFUSED || access.status != 400)
        return access;
    Reading bare = world_read(world, call_to(arena, version, "GET", version->id, "", NULL));
    return bare.state == READ_UNREAD || is_switched_off(bare.body) ? bare : access;
}

/* 0 for none. */
static int64_t number_of(const json_t *version)
{
    const char *number = text_last_part(json_text_at(version, "name"), '/');
    return number ? strtoll(number, NULL, 10) : 0;
}

/* 16 bits of a digest: enough to prove that a value is another, and too few to give one away. */
static const char *check_digits(Arena *arena, const Change *change)
{
    const char *payload = json_text_at(change->wanted->body, "payload.data");
    if (!payload)
        return NULL;
    const char *salted =
        text_format(arena, "%s %s", id_part(arena, change->id, "secrets"), payload);
    return text_format(arena, "%.4s", sha256_hex(arena, bytes_of(salted)));
}

/* The numbers of the versions that held the files' earlier values, by their check digits. */
static json_t *earlier_versions(Arena *arena, const Change *change)
{
    const json_t *memo = change->owned ? change->owned->memo : NULL;
    const json_t *known = json_at(memo, "earlier");
    json_t *earlier = json_is_object(known) ? json_clone(arena, known) : json_new_object(arena);
    const char *last = json_text_at(memo, "check");
    if (last && !text_equal(last, check_digits(arena, change)))
        json_object_set(earlier, last, json_at(memo, "version"));
    return json_object_size(earlier) ? earlier : NULL;
}

static json_t *version_memo(Arena *arena, const Change *change)
{
    bool adds = !change->live || change->differences.count;
    return json_build(arena, "{sI ss* sO*}", "version", (json_int_t)number_of(change->live) + adds,
                      "check", check_digits(arena, change), "earlier",
                      earlier_versions(arena, change));
}

/* Whether the record proves that `version` holds another value than the files do. */
static bool holds_another_value(Arena *arena, const Change *change, const json_t *version)
{
    const json_t *memo = change->owned ? change->owned->memo : NULL;
    const char *then = json_text_at(memo, "check");
    const char *now = check_digits(arena, change);
    return json_int_at(memo, "version") == number_of(version) && then && now &&
           !text_equal(then, now);
}

/* The version with that number, if another has been added since; else NULL. */
static const json_t *superseded_version(Arena *arena, World *world, const Change *change,
                                        int64_t number)
{
    if (number < 1 || number >= number_of(change->live))
        return NULL;
    const char *id =
        text_format(arena, "%s/%lld", id_collection(arena, change->id), (long long)number);
    return world_read(world, call_to(arena, change->wanted, "GET", id, "", NULL)).body;
}

/* A version is switched off when its value has leaked, and the files may still hold that value. */
static void refine_version(Arena *arena, World *world, Change *change)
{
    if (!change->differences.count)
        return;
    const json_t *memo = change->owned ? change->owned->memo : NULL;
    const json_t *off = change->live;
    if (!is_switched_off(off))
        off = superseded_version(arena, world, change, json_int_at(memo, "version"));
    if (!is_switched_off(off) || holds_another_value(arena, change, off)) {
        const json_t *earlier =
            json_object_get(json_at(memo, "earlier"), check_digits(arena, change));
        off = superseded_version(arena, world, change, json_integer_value(earlier));
    }
    if (!is_switched_off(off))
        return;
    Change about = {.address = change->address, .written = change->written};
    change->objection = change_notice(
        arena, &about, NULL, "secret-version-off", "This may bring back a leaked token",
        "Version %lld of %s is %s, and the value in the files, which would become the newest "
        "version, may be the same. Give a new one or, if you are sure that it is another, apply "
        "with -ignore=secret-version-off.",
        (long long)number_of(off), id_part(arena, change->id, "secrets"),
        text_lower(arena, json_text_at(off, "state")));
}

static void version_refers(Arena *arena, const Resource *version, Strings *ids)
{
    VEC_PUSH(arena, ids, id_through(arena, version->id, "secrets"));
}

static bool version_added(Arena *arena, const Step *step, const json_t *live)
{
    (void)arena;
    return same_bytes(json_at(step->request.body, "payload.data"), json_at(live, "payload.data"));
}

static void add_version(Arena *arena, Change *change)
{
    Request request =
        call_to(arena, change->wanted, "POST", id_through(arena, change->id, "secrets"),
                ":addVersion", change->wanted->body);
    request.secret = true;
    Step *step = step_add(arena, change, change->wanted, VERB_UPDATE, "Adding a version", request);
    step->permission = "secretmanager.versions.add";
    step->done = version_added;
    if (is_switched_off(change->live)) /* after a lost reply, a second version does no harm */
        step->read = call_to(arena, change->wanted, "GET", change->id, "", NULL);
    VEC_PUSH(arena, &step->record, change->entry);
}

const Kind secret_version_kind = {
    .type = "google_secret_manager_secret_version",
    .noun = "secret version",
    .api = API_SECRET_MANAGER,
    .pattern = "projects/{project}/secrets/{secret}/versions/latest",
    .flags = KIND_SHARED | KIND_VERSIONED,
    .rank = RANK_ATTACHMENT,
    .fields = version_fields,
    .locate = locate_version,
    .read = read_version,
    .refers = version_refers,
    .memo = version_memo,
    .refine = refine_version,
    .create = add_version,
    .update = add_version,
};
